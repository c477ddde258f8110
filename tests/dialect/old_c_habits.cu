// nvcc takes these, though they are no C++: a main without a type, and a cleared array whose length
// is a variable.
#include <stdio.h>

static float total(int n)
{
    int counts[n] = {0};
    float table[2][n + 1] = {{0.0f}};
    float sum = 0;
    for (int i = 0; i < n; i++)
        sum += ++counts[i] + ++table[1][i];
    return sum;
}

main()
{
    for (int round = 0; round < 2; round++)
        printf("%g\n", total(5));
}
