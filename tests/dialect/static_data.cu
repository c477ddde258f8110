// Objects that are initialized before main, or when control first reaches them.
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

struct Node { const char *name; Node *next; int (*apply)(int); };
struct Flags { bool on : 1; int level : 4; unsigned char tag; short more : 9; };
union Cell { const int *pointer; double real; };

extern Node second;
Node first = {"first" + 1, &second, abs};
Node second = {"second", &first, nullptr};
int sparse[100000] = {1, 2};
const int table[][2] = {{1}, {2, 3}, 4};
Cell cell = {&table[1][1]};
Flags flags[] = {{true, -3, 'x', 255}, {}};
char words[][6] = {"one", {"three"}};
long double third = 1.0L / 3;
size_t place = offsetof(Node, apply);
int &alias = sparse[1];

static int calls;
static int count() { return ++calls; }
int early = count(), late = count() * 10;
float *buffer = (float *)calloc(4, sizeof(float));
const int limit = early + 4;

static int remember(int value)
{
    static int kept = value * count();
    return kept;
}

int main()
{
    printf("%s %s %d\n", first.name, first.next->next->next->name, first.apply(-4));
    printf("%d %d %zu %d\n", alias, sparse[99999], sizeof table, *cell.pointer);
    printf("%d %d %c %d %d\n", flags[0].on, flags[0].level, flags[0].tag, flags[0].more, flags[1].tag);
    printf("%s %.19Lf %zu\n", words[1], third, place);
    printf("%d %d %g %d\n", early, late, buffer[3], limit);
    int once = remember(5);
    printf("%d %d\n", once, remember(6));
    int many[24] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19};
    many[0] += many[18] + many[23];
    printf("%d\n", many[0]);
    free(buffer);
}
