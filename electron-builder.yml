appId: app.phasecast.desktop
productName: Phasecast
icon: electron/shell/icon.png
directories:
  output: release
files:
  - dist
  - fixtures
  - '!**/*.map'
# The simulator's process, Ansible and the terminal's helper open the app's files themselves, and cannot see into an archive.
asar: false
# node-pty comes prebuilt for Node-API, and a rebuild would need the network.
npmRebuild: false
electronLanguages: [en-US, en]
publish: null
artifactName: phasecast-${version}-${os}-${arch}.${ext}
fileAssociations:
  - ext: phasecast
    name: Phasecast bundle
    mimeType: application/x-phasecast-bundle
# By this name a Linux desktop gives the running window its launcher's icon.
extraMetadata:
  desktopName: phasecast.desktop
linux:
  syncDesktopName: true
  target: [AppImage, tar.gz]
  executableName: phasecast
  category: Development
  synopsis: Predicts where an OpenShift 3 install will fail
mac:
  target: [dmg, zip]
  category: public.app-category.developer-tools
win:
  target: [nsis, zip]
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
