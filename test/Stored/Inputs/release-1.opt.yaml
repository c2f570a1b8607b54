--- !Analysis
Pass:            hotlane-freq
Name:            Branch
DebugLoc:        { File: program.c, Line: 6, Column: 3 }
Function:        scan
Args:
  - String:          'branch in '
  - Function:        scan
    DebugLoc:        { File: program.c, Line: 4, Column: 0 }
  - String:          ' goes'
  - String:          ''
  - String:          ' '
  - Probability:     '96.11%'
  - String:          ' to line '
  - Line:            '6'
  - String:          ','
  - String:          ' '
  - Probability:     '3.89%'
  - String:          ' to line '
  - Line:            '16'
  - String:          ' by '
  - Origin:          estimate
  - String:          ' ('
  - Reason:          the kind of comparison
  - String:          ')'
...
--- !Analysis
Pass:            hotlane-freq
Name:            Branch
DebugLoc:        { File: program.c, Line: 7, Column: 9 }
Function:        scan
Args:
  - String:          'branch in '
  - Function:        scan
    DebugLoc:        { File: program.c, Line: 4, Column: 0 }
  - String:          ' goes'
  - String:          ''
  - String:          ' '
  - Probability:     '24.99%'
  - String:          ' to line '
  - Line:            '6'
  - String:          ','
  - String:          ' '
  - Probability:     '0.05%'
  - String:          ' to line '
  - Line:            '16'
  - String:          ','
  - String:          ' '
  - Probability:     '24.99%'
  - String:          ' to line '
  - Line:            '10'
  - String:          ','
  - String:          ' '
  - Probability:     '24.99%'
  - String:          ' to line '
  - Line:            '11'
  - String:          ','
  - String:          ' '
  - Probability:     '24.99%'
  - String:          ' to line '
  - Line:            '12'
  - String:          ' by '
  - Origin:          hint
...
--- !Analysis
Pass:            hotlane-freq
Name:            Branch
DebugLoc:        { File: program.c, Line: 6, Column: 3 }
Function:        scan
Args:
  - String:          'branch in '
  - Function:        scan
    DebugLoc:        { File: program.c, Line: 4, Column: 0 }
  - String:          ' goes'
  - String:          ''
  - String:          ' '
  - Probability:     '15.02%'
  - String:          ' to line '
  - Line:            '16'
  - String:          ','
  - String:          ' '
  - Probability:     '84.98%'
  - String:          ' to line '
  - Line:            '7'
  - String:          ' by '
  - Origin:          estimate
  - String:          ' ('
  - Reason:          the loop
  - String:          ')'
...
--- !Analysis
Pass:            hotlane-freq
Name:            Branch
DebugLoc:        { File: program.c, Line: 20, Column: 3 }
Function:        mean
Args:
  - String:          'branch in '
  - Function:        mean
    DebugLoc:        { File: program.c, Line: 18, Column: 0 }
  - String:          ' goes'
  - String:          ''
  - String:          ' '
  - Probability:     '93.87%'
  - String:          ' to line '
  - Line:            '20'
  - String:          ','
  - String:          ' '
  - Probability:     '6.13%'
  - String:          ' to line '
  - Line:            '23'
  - String:          ' by '
  - Origin:          estimate
  - String:          ' ('
  - Reason:          the kind of comparison
  - String:          ')'
...
--- !Analysis
Pass:            hotlane-freq
Name:            Branch
DebugLoc:        { File: program.c, Line: 20, Column: 3 }
Function:        mean
Args:
  - String:          'branch in '
  - Function:        mean
    DebugLoc:        { File: program.c, Line: 18, Column: 0 }
  - String:          ' goes'
  - String:          ''
  - String:          ' '
  - Probability:     '25.29%'
  - String:          ' to line '
  - Line:            '20'
  - String:          ','
  - String:          ' '
  - Probability:     '74.71%'
  - String:          ' to line '
  - Line:            '20'
  - String:          ' by '
  - Origin:          estimate
  - String:          ' ('
  - Reason:          the kind of comparison
  - String:          ')'
...
--- !Analysis
Pass:            hotlane-freq
Name:            Branch
DebugLoc:        { File: program.c, Line: 20, Column: 3 }
Function:        mean
Args:
  - String:          'branch in '
  - Function:        mean
    DebugLoc:        { File: program.c, Line: 18, Column: 0 }
  - String:          ' goes'
  - String:          ''
  - String:          ' '
  - Probability:     '60.66%'
  - String:          ' to line '
  - Line:            '23'
  - String:          ','
  - String:          ' '
  - Probability:     '39.34%'
  - String:          ' to line '
  - Line:            '20'
  - String:          ' by '
  - Origin:          estimate
  - String:          ' ('
  - Reason:          where the operands come from
  - String:          ')'
...
--- !Analysis
Pass:            hotlane-freq
Name:            Branch
DebugLoc:        { File: program.c, Line: 20, Column: 3 }
Function:        mean
Args:
  - String:          'branch in '
  - Function:        mean
    DebugLoc:        { File: program.c, Line: 18, Column: 0 }
  - String:          ' goes'
  - String:          ''
  - String:          ' '
  - Probability:     '20.00%'
  - String:          ' to line '
  - Line:            '20'
  - String:          ','
  - String:          ' '
  - Probability:     '80.00%'
  - String:          ' to line '
  - Line:            '21'
  - String:          ' by '
  - Origin:          estimate
  - String:          ' ('
  - Reason:          the loop
  - String:          ')'
...
--- !Analysis
Pass:            hotlane-layout
Name:            Layout
DebugLoc:        { File: program.c, Line: 2, Column: 0 }
Function:        report
Args:
  - String:          'laid out '
  - Function:        report
    DebugLoc:        { File: program.c, Line: 2, Column: 0 }
  - String:          ': expected taken branches per call '
  - TakenBefore:     '0.00'
  - String:          ' -> '
  - TakenAfter:      '0.00'
  - String:          ' (floor '
  - TakenFloor:      '0.00'
  - String:          '), '
  - Blocks:          '1'
  - String:          ' blocks, '
  - Copies:          '0'
  - String:          ' copied, '
  - Aligned:         '0'
  - String:          ' aligned, about '
  - Bytes:           '7'
  - String:          ' bytes'
  - Record:          '{"version":1,"strings":["","program.c"],"figures":[0,0,0,0.5,7,7,0],"sites":[[1,2,0,0,0],[1,2,38,0,0]],"input":[[0,0,7,-1,0,0,1]],"changed":[],"order":[0],"paddings":[]}'
...
--- !Analysis
Pass:            hotlane-layout
Name:            Layout
DebugLoc:        { File: program.c, Line: 4, Column: 0 }
Function:        scan
Args:
  - String:          'laid out '
  - Function:        scan
    DebugLoc:        { File: program.c, Line: 4, Column: 0 }
  - String:          ': expected taken branches per call '
  - TakenBefore:     '6.26'
  - String:          ' -> '
  - TakenAfter:      '2.98'
  - String:          ' (floor '
  - TakenFloor:      '2.98'
  - String:          '), '
  - Blocks:          '15'
  - String:          ' blocks, '
  - Copies:          '5'
  - String:          ' copied, '
  - Aligned:         '0'
  - String:          ' aligned, about '
  - Bytes:           '121'
  - String:          ' bytes'
  - Record:          '{"version":1,"strings":["","program.c","estimate","the kind of comparison","hint"],"figures":[6.255,2.9847,2.9847,4.0228,75,121,0],"sites":[[1,4,0,0,0],[1,6,3,2,3],[1,16,1,0,0],[1,6,21,0,0],[1,7,9,4,0],[1,7,9,4,0],[1,10,24,0,0],[1,11,20,0,0],[1,6,3,2,0],[1,12,20,0,0],[1,16,1,0,0]],"input":[[0,0,2,-1,0,2,1,2,0.96105,1,0.038948],[1,1,3,-1,0,0,0.038948],[2,2,13,-1,0,1,0.96105,3,1],[3,3,9,0,0,2,2.6476,7,0.12494,4,0.87506],[4,4,10,0,0,0,2.3169,9,0.0005711,7,0.14278,5,0.28555,8,0.28555,6,0.28555],[5,5,2,0,0,1,0.66158,7,1],[6,6,6,0,0,1,0.66158,7,1],[7,7,6,0,0,2,1.9847,3,0.84978,9,0.15022],[8,8,13,-1,0,1,0.66158,9,1],[9,9,1,-1,0,0,0.96105]],"changed":[[2,2,13,-1,0,1,0.96105,10,1],[3,3,9,0,0,2,1.1244,7,0.12494,4,0.87506],[4,4,10,0,0,0,0.98391,9,0.0005711,7,0.14278,5,0.28555,8,0.28555,6,0.28555],[6,6,6,0,0,1,0.66158,12,1],[7,7,6,0,0,2,1.3232,3,0.84978,9,0.15022],[10,3,9,0,0,2,0.96105,7,0.12494,11,0.87506],[11,4,10,0,0,0,0.84098,9,0.0005711,7,0.14278,5,0.28555,8,0.28555,6,0.28555],[12,7,6,0,0,2,0.66158,13,0.84978,9,0.15022],[13,3,9,0,0,2,0.5622,7,0.12494,14,0.87506],[14,4,10,0,0,0,0.49196,9,0.0005711,7,0.14278,5,0.28555,8,0.28555,6,0.28555]],"order":[0,2,10,11,5,7,3,4,6,12,13,14,8,9,1],"paddings":[]}'
...
--- !Analysis
Pass:            hotlane-layout
Name:            Layout
DebugLoc:        { File: program.c, Line: 18, Column: 0 }
Function:        mean
Args:
  - String:          'laid out '
  - Function:        mean
    DebugLoc:        { File: program.c, Line: 18, Column: 0 }
  - String:          ': expected taken branches per call '
  - TakenBefore:     '9.57'
  - String:          ' -> '
  - TakenAfter:      '6.44'
  - String:          ' (floor '
  - TakenFloor:      '5.04'
  - String:          '), '
  - Blocks:          '16'
  - String:          ' blocks, '
  - Copies:          '2'
  - String:          ' copied, '
  - Aligned:         '1'
  - String:          ' aligned, about '
  - Bytes:           '154'
  - String:          ' bytes'
  - Record:          '{"version":1,"strings":["","program.c","estimate","the kind of comparison","where the operands come from"],"figures":[9.5725,6.4416,5.039,7.8958,144,154,0],"sites":[[1,18,0,0,0],[1,20,3,2,3],[1,23,3,0,0],[1,20,3,2,3],[1,20,3,0,0],[1,20,3,2,4],[1,21,19,2,0],[1,21,19,0,0],[1,23,3,0,0],[1,20,3,0,0],[1,21,19,2,0],[1,21,19,0,0],[1,21,19,2,0],[1,21,19,0,0],[1,20,3,2,0]],"input":[[0,0,2,-1,0,2,1,2,0.93873,1,0.061268],[1,1,4,-1,0,0,0.061268],[2,2,3,-1,0,2,0.93873,8,0.74707,3,0.25293],[3,3,5,-1,0,1,0.23743,5,1],[4,4,3,-1,0,2,0.7013,7,0.60664,5,0.39336],[5,5,5,-1,0,2,0.5133,7,0.5,6,0.5],[6,6,24,-1,0,1,0.25665,7,1],[7,7,1,-1,0,0,0.93873],[8,8,23,-1,0,1,0.7013,9,1],[9,9,5,0,0,2,3.5065,11,0.5,10,0.5],[10,10,19,0,0,1,1.7532,11,1],[11,11,6,0,0,2,3.5065,13,0.5,12,0.5],[12,12,19,0,0,1,1.7532,13,1],[13,13,7,0,0,2,3.5065,4,0.2,9,0.8]],"changed":[[6,6,24,-1,0,1,0.25665,14,1],[7,7,1,-1,0,0,0.68208],[8,8,23,-1,0,1,0.7013,15,1],[9,9,5,0,0,2,2.8052,11,0.5,10,0.5],[14,7,1,-1,0,0,0.25665],[15,9,5,0,0,2,0.7013,11,0.5,10,0.5]],"order":[0,2,8,15,10,11,12,13,9,4,7,3,5,6,14,1],"paddings":[[10,64,23]]}'
...
--- !Passed
Pass:            hotlane-false-deps
Name:            Zero
DebugLoc:        { File: program.c, Line: 21, Column: 19 }
Function:        mean
Args:
  - Instruction:     CVTSI2SDrr
  - String:          ' in '
  - Function:        mean
  - String:          ': '
  - String:          'zeroed '
  - Register:        xmm2
  - String:          ' first'
  - String:          '; the false dependency closes a loop-carried chain of '
  - Cycles:          '26'
  - String:          ' cycles'
...
--- !Passed
Pass:            hotlane-false-deps
Name:            Zero
DebugLoc:        { File: program.c, Line: 21, Column: 19 }
Function:        mean
Args:
  - Instruction:     CVTSI2SDrr
  - String:          ' in '
  - Function:        mean
  - String:          ': '
  - String:          'zeroed '
  - Register:        xmm2
  - String:          ' first'
  - String:          '; the false dependency closes a loop-carried chain of '
  - Cycles:          '26'
  - String:          ' cycles'
...
--- !Passed
Pass:            hotlane-false-deps
Name:            Zero
DebugLoc:        { File: program.c, Line: 21, Column: 19 }
Function:        mean
Args:
  - Instruction:     CVTSI2SDrr
  - String:          ' in '
  - Function:        mean
  - String:          ': '
  - String:          'zeroed '
  - Register:        xmm1
  - String:          ' first'
  - String:          '; '
  - Cause:           the last write is unknown at function entry
...
