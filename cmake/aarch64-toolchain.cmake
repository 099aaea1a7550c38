# Cross-compiles for 64-bit Arm with Debian's compiler, and runs the tests under qemu. ARM_ROOT, in the
# environment, is a folder with the arm64 libraries unpacked in it; .ci/stages/arm makes one.

set(libraries $ENV{ARM_ROOT}/usr/lib/aarch64-linux-gnu)
set(search_path ${libraries}:$ENV{ARM_ROOT}/lib/aarch64-linux-gnu)

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_FIND_ROOT_PATH $ENV{ARM_ROOT})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(ENV{PKG_CONFIG_LIBDIR} ${libraries}/pkgconfig)
set(ENV{PKG_CONFIG_SYSROOT_DIR} $ENV{ARM_ROOT})
set(CMAKE_C_FLAGS_INIT "-isystem $ENV{ARM_ROOT}/usr/include/aarch64-linux-gnu")
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wl,-rpath-link,${search_path})
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH=${search_path})
