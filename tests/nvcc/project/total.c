#include "project.h"

int total(const int *values, int count)
{
    int class = 0; /* not a name in C++ */
    for (int i = 0; i < count; i++)
        class += values[i];
    return class;
}
