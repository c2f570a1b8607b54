HOTLANE := $(or $(shell hotlane flags $(CC)),$(error Hotlane cannot be used with $(CC)))
CPPFLAGS += -O2 -Werror -MMD $(HOTLANE)
LDFLAGS += -Werror $(HOTLANE)

main: main.o scan.o text.o
-include *.d
