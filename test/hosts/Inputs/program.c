// The whole program as one module.
#include "kernels.c"
#include "main.c"
#include "search.c"
