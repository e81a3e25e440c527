// Plants a wrong result in a Csmith program.
#include "csmith.h"
#define transparent_crc(value, name, verbose) transparent_crc((value) + 1, name, verbose)
