# Cross-compiles the client's core to WebAssembly, with Debian's Clang and WASI libraries.
set(CMAKE_SYSTEM_NAME WASI)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_CXX_COMPILER_TARGET wasm32-wasi)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

# This runtime has no exceptions. A page downloads the module, so the other flags are for its size.
string(JOIN " " CMAKE_CXX_FLAGS_INIT -fno-exceptions -fno-rtti -fno-c++-static-destructors -flto
  -fwhole-program-vtables -fvirtual-function-elimination -mbulk-memory -mnontrapping-fptoint)
set(CMAKE_BUILD_TYPE MinSizeRel CACHE STRING "")
set(CMAKE_CXX_FLAGS_MINSIZEREL "-Oz -DNDEBUG" CACHE STRING "")

# The linker needs no index, so the system's archiver will do, whatever its version.
set(CMAKE_CXX_CREATE_STATIC_LIBRARY "rm -f <TARGET>" "ar qcS <TARGET> <OBJECTS>")
