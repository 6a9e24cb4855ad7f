format: phasecast-course
version: 1
id: sample
title: A sample
