# SPDX-License-Identifier: GPL-2.0-only
# "make gen_tar": the suite for a root file system that has no libraries at all.
#
# Static tests would each carry a C library, and could not dlopen(). Starting them through the loader
# would make it their /proc/self/exe. So they name a bundled loader by a relative path, which holds
# because a runner starts them in their own folder. The supervisor starts anywhere, and is static.

FORMAT ?= .gz
TARBALL = $(INSTALL_PATH)/kselftest-packages/kselftest.tar$(FORMAT)

BUNDLE := ../perf/lib
PORTABLE_FILES := $(addprefix $(PORTABLE)/,$(TEST_NAMES) $(COMMANDS) supervisor)
PORTABLE_LDFLAGS = $(if $(filter -static -static-pie,$(LDFLAGS) $(USERLDFLAGS)),, \
	-Wl,--dynamic-linker=$(BUNDLE)/ld.so,--disable-new-dtags,-rpath,$(BUNDLE))
$(PORTABLE)/supervisor: private PORTABLE_LDFLAGS = $(if $(filter -static-pie,$(LDFLAGS) $(USERLDFLAGS)),,-static)
$(PORTABLE_FILES): private LINK += -s $(PORTABLE_LDFLAGS)

PACKED := $(PORTABLE_FILES) $(filter-out $(addprefix $(BUILD)/perf/,$(notdir $(PORTABLE_FILES))),$(COLLECTION_FILES))
PACKED_AT_ROOT := $(filter-out $(COMMANDS:%=$(BUILD)/%),$(ROOT_FILES))

# The build's umask and owner stay behind. With no entry for ".", unpacking leaves that folder's mode alone.
gen_tar: $(PACKED) $(PACKED_AT_ROOT)
	$(if $(filter-out .gz .bz2 .xz .zst .lz .lzma .lzo,$(FORMAT)),$(error FORMAT is "$(FORMAT)": use .gz, .xz, .bz2, .zst or nothing))
	$(Q)rm -rf $(OBJ)/tar && mkdir -p $(OBJ)/tar/perf "$(INSTALL_PATH)/kselftest-packages"
	$(Q)cp $(PACKED) $(OBJ)/tar/perf && cp $(PACKED_AT_ROOT) $(OBJ)/tar
	$(Q)$(TOP)/tools/bundle $(OBJ)/tar/perf $(LINK)
	$(Q)tar -caf "$(TARBALL)" -C $(OBJ)/tar --sort=name --owner=0 --group=0 --numeric-owner --mode=u=rwX,go=rX \
		$(notdir $(PACKED_AT_ROOT)) perf || { rm -f "$(TARBALL)"; exit 1; }
	@echo "Created $(TARBALL)" >&2
