/* The C half of lifetimes.cpp. Its static name is that of a function there. */
static int work = 1;

int from_c(int value)
{
    return value + work++;
}
