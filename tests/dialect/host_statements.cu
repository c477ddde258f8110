// Variable-length arrays, jumps, and the newer forms of statements.
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

enum class Mode : unsigned char { Slow, Fast = 200 };
enum Plain { One = 1, Two };
struct Outer { struct Inner { int x; } inner; enum { Size = 3 }; typedef long Count; };
using Row = float[Outer::Size];

static jmp_buf escape;
static int ticks;
static int tick() { return ++ticks; }

// Without freeing each array, this would overflow the stack.
static long churn(int rows, int columns)
{
    long sum = 0;
    for (int round = 0; round < 4000; round++) {
        int grid[rows][columns];
        grid[rows - 1][columns - 1] = round;
        int(*last)[columns] = grid + rows - 1;
        if (round % 2)
            continue;
        sum += (*last)[columns - 1] + sizeof grid + (last - grid);
    }
    return sum;
}

int main()
{
    printf("%ld\n", churn(100, 100));
    Mode mode = Mode::Fast;
    switch (mode) {
    case Mode::Slow:
        puts("slow");
    default:
        [[fallthrough]];
    case Mode::Fast:
        printf("%d %zu %d\n", (int)mode, sizeof mode, Plain::Two);
    }
    if (const char *dot = strchr("a.b", '.'))
        puts(dot);
    if (int n = tick(); n > 5 or not n)
        puts("no");
    else
        printf("%d %d\n", n, ({ int m = n + 1; m * m; }));
    Outer::Inner inner{7};
    Outer::Count count(3);
    printf("%d %ld %zu\n", inner.x, count, sizeof(Row));

    int values[4] = {}, i = 0;
    values[i++] = tick();
    values[i] += values[0] = 9;
    printf("%d %d %d\n", values[0], values[1], i);
    printf("%d %d\n", tick(), tick());
    if (!setjmp(escape))
        longjmp(escape, 1);
    int *one = new int(5), (*rows)[3] = new int[2][3]();
    Outer *outer = new Outer{{8}};
    printf("%d %d %d\n", *one, rows[1][2], outer->inner.x);
    delete one;
    delete[] rows;
    delete outer;
}
