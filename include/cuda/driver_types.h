/* driver_types.h: the types of the runtime API. NVIDIA's helper_cuda.h tests for this guard. */
#ifndef __DRIVER_TYPES_H__
#define __DRIVER_TYPES_H__

#include "api/device.h"
#include "api/errors.h"
#include "api/memory.h"
#include "api/streams.h"

#endif
