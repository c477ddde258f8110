/* emit.h: a checked program in, one side's LLVM bitcode out. */
#ifndef FRONTEND_NATIVE_EMIT_EMIT_H
#define FRONTEND_NATIVE_EMIT_EMIT_H

#include "frontend/native/ast/ast.h"

/* The host side carries the unit's device image, which must be there by then. The bitcode lives in
 * the output's arena. Returns false after an error. */
bool emit_program(Unit *unit, Program *program, Side side, Bytes *bitcode);

#endif
