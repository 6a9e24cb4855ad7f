"""Writes each task result as a line of JSON, for the tests that compare the simulator with real Ansible."""
import json
import os

from ansible.plugins.callback import CallbackBase


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = 'aggregate'
    CALLBACK_NAME = 'transcript'

    step = 0
    name = ''

    def v2_playbook_on_task_start(self, task, is_conditional=False):
        self.step += 1
        self.name = task.get_name().strip()

    v2_playbook_on_handler_task_start = v2_playbook_on_task_start

    def write(self, result, status):
        entry = {
            'step': self.step,
            'task': self.name,
            'action': result._task.action.split('.')[-1],
            'host': result._host.get_name(),
            'status': status,
            'changed': bool(result.is_changed()),
            'result': result._result,
        }
        with open(os.environ['TRANSCRIPT_FILE'], 'a') as transcript:
            transcript.write(json.dumps(entry, default=str) + '\n')

    def v2_runner_on_ok(self, result):
        self.write(result, 'ok')

    def v2_runner_on_skipped(self, result):
        self.write(result, 'skipped')

    def v2_runner_on_failed(self, result, ignore_errors=False):
        self.write(result, 'ignored' if ignore_errors else 'failed')

    def v2_runner_on_unreachable(self, result):
        self.write(result, 'failed')
