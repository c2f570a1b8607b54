project('sample', 'c', 'cpp', default_options: ['buildtype=release', 'werror=true'])
add_project_arguments('-Rpass-analysis=hotlane-layout', language: ['c', 'cpp'])
add_project_link_arguments('-Rpass-analysis=hotlane-layout', language: 'cpp')
executable('sample', 'main.c', 'scan.cpp', 'text.S', dependencies: dependency('hotlane'))
