/* format.h: printf's formatting, from arguments packed as device code packs them: one after the
 * other, each aligned to its size, with small integers as int and floats as double. */
#ifndef RUNTIME_SERVICES_FORMAT_H
#define RUNTIME_SERVICES_FORMAT_H

#include "support/text.h"

/* Replaces the text in `out`. Returns how many arguments it read, or -2 without memory. */
int format_packed(Text *out, const char *format, const void *arguments);

#endif
