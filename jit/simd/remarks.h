/* remarks.h: tells the programmer, line by line, what the vectorizer found and why. */
#ifndef JIT_SIMD_REMARKS_H
#define JIT_SIMD_REMARKS_H

#include "jit/simd/analyze/analysis.h"

/* Adds a remark for each access and each branch, unless the list has that remark already. */
void explain(Analysis *analysis, Diagnostics *remarks);

#endif
