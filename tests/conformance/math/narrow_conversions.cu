// Casts of floats that are out of range to 8- and 16-bit integers, and to bool.
#define TYPES(X, value) X((signed char)value) X((unsigned char)value) X((short)value) X((unsigned short)value) X((bool)value)
#define OPERATIONS(X) TYPES(X, (a * b)) TYPES(X, (x * y))
#include "../edges.h"
