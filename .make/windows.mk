# make windows makes build/windows/eelgrass.exe and a zip of it, with MinGW.
# make test-windows runs the tests on that under Wine. ONLY= and TEST_JOBS= work as for make test.

.PHONY: windows test-windows windows-zip run-windows-tests

windows:
	+@$(AGAIN) TARGET=windows windows-zip

test-windows:
	@.make/packages test wine
	+@$(AGAIN) all
	+@$(AGAIN) TARGET=windows run-windows-tests

ifeq ($(TARGET),windows)
WINDOWS_NAME := eelgrass-$(VERSION)-windows
RUNTIME_NOTICES := /usr/share/doc/mingw-w64-common/copyright /usr/share/doc/gcc-mingw-w64-base/copyright
MANIFEST := $(BUILD)/obj/manifest.o
$(BUILD)/$(PROGRAM): $(MANIFEST)

# A resource of type 24 with the number 1 is the program's manifest.
$(MANIFEST): src/app/eelgrass.manifest
	@mkdir -p $(@D)
	@echo '1 24 "$<"' | x86_64-w64-mingw32-windres --preprocessor=cat --output-format=coff --output=$@

windows-zip: $(BUILD)/$(PROGRAM) $(BUILD)/NOTICES.txt dist
	@.make/windows-zip $(BUILD) $(WINDOWS_NAME) $(TARBALL) $(SOURCES)

# Debian's Wine has no preloader to keep its page at 0x7ffe0000 free. With random addresses the heap covers that
# page in about one start of 8,000, and the process ends with status 1 before it runs.
run-windows-tests: export EELGRASS_STRICT_GL := 1
run-windows-tests: windows-zip $(UNIT_PROGRAMS) $(BUILD)/tests/tools/windows_helper.exe
	@ln -sfn ../../fonts $(BUILD)/tests/unit/fonts
	@EELGRASS_SYSTEM=windows EELGRASS_PLAYER=$(abspath $(BUILD)/$(PROGRAM)) EELGRASS_NATIVE=$(abspath build/player) \
	  MESA_SHADER_CACHE_DIR=$(abspath build/shader-cache) EELGRASS_WINE=$(abspath $(BUILD)/wine) \
	  $(FIXED_ADDRESSES) $(PYTEST)

$(BUILD)/tests/tools/windows_helper.exe: tests/tools/helper_windows.c
	@mkdir -p $(@D)
	@$(CC) -std=c11 $(WARNINGS) $(CFLAGS) $(VARIANT_FLAGS) -municode -static $< -o $@
endif
