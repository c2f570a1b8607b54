// Flags/Flags.cpp includes Run/ by this name.

#include "Run/Files.h"
#include "Run/Runner.h"
