/* `assume` for a program. It comes before the program's own first line. */
#include <stdio.h>
#include <stdlib.h>

#define assume(...) ((__VA_ARGS__) ? (void)0 : (fputs("solverlab.Assumption\n", stderr), _Exit(1)))
