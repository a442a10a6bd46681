/* Compiles the C that Cython wrote for questions.pyx, and leaves out all of it that would need Python. */

#define PY_SSIZE_T_CLEAN
#include "Python.h"

/* Only a module's start refers to the code that calls Python. Once that is static, the compiler drops it all. */
#undef PyMODINIT_FUNC
#define PyMODINIT_FUNC static PyObject *
#include "questions.c"

#ifdef PLATFORM_X64
/* This runs once, as the library is loaded. */
__attribute__((constructor)) static void choose_instructions(void) { platform_read_processor(); }
#endif
