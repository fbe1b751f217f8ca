# CMake has this file itself only from version 3.31. WASI needs no settings of its own.
