// Disassembles part of standard input.
#include <capstone/capstone.h>

int main(void) {
  static uint8_t Bytes[90000];
  size_t Size = fread(Bytes, 1, sizeof Bytes, stdin);
  csh Handle;
  cs_insn *Code;
  cs_open(CS_ARCH_X86, CS_MODE_64, &Handle);
  cs_option(Handle, CS_OPT_SKIPDATA, CS_OPT_ON);
  cs_option(Handle, CS_OPT_DETAIL, CS_OPT_ON);
  return !cs_disasm(Handle, Bytes + Size / 4, Size / 2, 0, 0, &Code);
}
