#define LAST "40"
  .section .rodata
  .globl text
text:
  .ascii "name 2 \"string\" # 7\n"
  .asciz LAST
  .section .note.GNU-stack,"",%progbits
