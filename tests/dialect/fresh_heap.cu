// Programs read memory that they never wrote, and expect the zeros of a new process.
#include <stdio.h>
#include <stdlib.h>

static int nonzero(const void *memory, int size)
{
    int count = 0;
    for (int i = 0; i < size; i++)
        count += ((const volatile char *)memory)[i] != 0;
    return count;
}

int main()
{
    void *aligned;
    int status = posix_memalign(&aligned, 32, 16384);
    printf("%d %d ", status, nonzero(aligned, 16384));
    void *plain = malloc(5000);
    char *array = new char[300];
    printf("%d %d\n", nonzero(plain, 5000), nonzero(array, 300));
    free(aligned);
    free(plain);
    delete[] array;
}
