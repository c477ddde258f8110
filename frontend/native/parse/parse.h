/* parse.h: tokens in, a checked program out. */
#ifndef FRONTEND_NATIVE_PARSE_PARSE_H
#define FRONTEND_NATIVE_PARSE_PARSE_H

#include "frontend/native/ast/ast.h"

/* `sides` are those that code is wanted for. Host functions are parsed in any case, since they
 * decide which kernel templates are instantiated. The program points into `tokens`. */
Program *parse_program(Unit *unit, const Token *tokens, unsigned sides);

#endif
