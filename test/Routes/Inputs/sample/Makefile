HOTLANE := $(shell hotlane flags $(CC))
CPPFLAGS += -O2 -Werror -MMD $(HOTLANE)
LDFLAGS += -Werror $(HOTLANE)

main: main.o scan.o text.o
-include *.d
