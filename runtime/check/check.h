/* check.h: the checker, as the rest of the runtime sees it. */
#ifndef RUNTIME_CHECK_CHECK_H
#define RUNTIME_CHECK_CHECK_H

#include "runtime/observer.h"

Observer *checker_create(jitcu_context *context);

#endif
