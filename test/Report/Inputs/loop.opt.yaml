--- !Analysis
Pass:            hotlane-layout
Name:            Layout
Function:        loop
Args:
  - Record:          '{"version":1,"strings":["","/loop.c","estimate","equality"],"figures":[200,100,40,110,40,48,0],"sites":[[1,1,0,0,0],[1,2,0,0,0],[1,3,0,2,3],[1,4,0,0,0],[1,5,0,0,0],[1,6,0,2,0],[1,7,0,0,0]],"input":[[0,0,4,-1,0,1,1,1,1],[1,1,4,0,0,2,100,2,0.6,3,0.4],[2,2,4,0,0,1,60,4,1],[3,3,4,0,0,1,40,4,1],[4,4,4,0,0,2,100,1,0.99,5,0.01],[5,5,1,-1,0,0,1]],"changed":[[3,3,4,0,0,1,40,6,1],[4,4,4,0,0,2,60,1,0.99,5,0.01],[6,4,4,0,0,2,40,1,0.99,5,0.01]],"order":[0,1,2,4,5,3,6],"paddings":[[1,64,20]]}'
...
--- !Missed
Pass:            hotlane-false-deps
Name:            Live
DebugLoc:        { File: loop.c, Line: 4, Column: 1 }
Function:        loop
Args:
  - String:          'POPCNT32rr: still waits for eax'
...
