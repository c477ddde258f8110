/* A .c file means what C means, where that differs from C++. */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define KIND(x) _Generic((x), int: "int", char *: "string", default: "other")

struct point { int x, y; };
struct shape { struct corner { struct point at; } corners[2]; enum { OPEN, CLOSED } state; };
int tentative;
int tentative = 3;
int point = 4;
static int twice();

static int twice(int new) { return 2 * new; }
static int sum(const int *restrict values, int n) { return n ? *values + sum(values + 1, n - 1) : 0; }

int main(void)
{
    int *memory = malloc(sizeof *memory), class = 2;
    struct shape s = {.corners[1].at.y = 7, .state = CLOSED};
    struct corner copy = s.corners[1];
    int sparse[] = {[5] = 1, 2, [1] = 3};
    bool flag = 0.5;
    s.state++;
    printf("%zu %zu %s %s %s\n", sizeof 'a', sizeof(1 < 2), KIND('a'), KIND("a"), KIND(1.0));
    printf("%d %d %d %zu %d\n", twice(class), copy.at.y, s.state, sizeof sparse, flag);
    printf("%d %d %d\n", sum((int[]){1, 2, 3}, 3), tentative + point, isnan(NAN) && !isinf(1.0));
    free(memory);
    return 0;
}
