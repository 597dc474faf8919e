packages:
  - .
nodeLinker: hoisted
autoInstallPeers: false
