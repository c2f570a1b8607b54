# A configuration file of the usual kind.
name: nightly build
version: 2.4
defaults: &defaults
  timeout: 30
  retries: 3
  enabled: true
  labels: [linux, large, "x86-64"]
jobs:
  - name: compile
    settings: *defaults
    steps:
      - run: make all
        env: {CC: clang, MODE: release}
      - run: |
          cd tests
          ./run --all --verbose
      - upload:
          path: out/report.xml
          keep: 14  # days
  - name: publish
    needs:
      - compile
    description: >
      Copies the packages to the archive
      and announces the release.
    targets:
      - host: first.example.org
        port: 2201
      - host: 'second.example.org'
        port: 2202
