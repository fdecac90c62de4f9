# SPDX-License-Identifier: GPL-2.0-only
# The compiler and its flags, from kselftest's variables.

ifneq ($(V),1)
Q := @
# On stderr, so that stdout is TAP alone.
say = $(if $(findstring s,$(firstword -$(MAKEFLAGS))),,@printf '  %-5s %s\n' $1 $2 >&2)
endif

# The name of an architecture's folders, from ARCH or from a compiler's target.
arch_folder = $(strip $(if $(filter x86% i%86,$1),x86, \
	$(if $(filter arm64 aarch64%,$1),arm64, \
	$(if $(filter powerpc% ppc%,$1),powerpc,$1))))
first_part = $(firstword $(subst -, ,$1))

TRIPLE_x86 := x86_64-linux-gnu
TRIPLE_arm64 := aarch64-linux-gnu
TRIPLE_powerpc := powerpc64le-linux-gnu
FOREIGN := $(filter-out $(call arch_folder,$(shell uname -m)),$(call arch_folder,$(ARCH)))
TRIPLE := $(or $(notdir $(CROSS_COMPILE:%-=%)),$(TRIPLE_$(FOREIGN)))

ifneq ($(LLVM),)
CC := $(filter %/,$(LLVM))clang$(filter -%,$(LLVM)) $(addprefix --target=,$(TRIPLE))
else ifneq ($(CROSS_COMPILE),)
CC := $(CROSS_COMPILE)gcc
else ifneq ($(filter default undefined,$(origin CC)),)
CC := $(addsuffix -,$(TRIPLE))gcc
endif
AR ?= ar

TARGET := $(shell $(CC) -dumpmachine 2>/dev/null)
SRCARCH := $(call arch_folder,$(or $(call first_part,$(TARGET)),$(ARCH),$(shell uname -m)))

ifeq ($(TARGET),)
TOOLCHAIN_ERROR := the compiler "$(CC)" does not run: install it, or see "make setup"
else ifneq ($(filter-out $(SRCARCH),$(filter x86 arm64 powerpc,$(call arch_folder,$(ARCH)))),)
TOOLCHAIN_ERROR := ARCH is $(ARCH), but "$(CC)" builds for $(TARGET): set CROSS_COMPILE
endif

# __SANE_USERSPACE_TYPES__ makes __u64 a long long on powerpc too.
BASE_CFLAGS := -std=gnu11 -O2 -g -D_GNU_SOURCE -D__SANE_USERSPACE_TYPES__ -pthread -I$(TOP) \
	-Wall -Wextra -Wshadow -Wno-unused-parameter -Wno-missing-field-initializers \
	-Wno-sign-compare $(KHDR_INCLUDES)
BASE_LDFLAGS := -pthread
