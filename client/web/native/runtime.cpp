// What Debian's WASI libraries expect of a program, so that the module imports no system call.
#include <__verbose_abort>
#include <cstdint>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {
// The compiler's own library is built with the stack protector, which this C library lacks.
std::uintptr_t __stack_chk_guard = 0x5a0d'0aff;
[[noreturn]] void __stack_chk_fail() { __builtin_trap(); }
// This and the next would bring in printf, for a message that has nowhere to go.
[[noreturn]] void abort_message(const char* /*format*/, ...) { __builtin_trap(); }
}
void std::__libcpp_verbose_abort(const char* /*format*/, ...) { __builtin_trap(); }
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
