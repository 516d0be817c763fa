/* The graphics device as a whole. */
#pragma once

#include "base/report.h"
#include "gpu/capabilities.h"
#include "gpu/draw_state.h"

typedef void (*DeviceFunction)(void);

/* Call once a context is current, and before anything else in gpu/. */
bool device_open(DeviceFunction (*find)(const char *name), Report *report);
/* Of the context that is current, whether or not it has been opened. */
const char *device_name(DeviceFunction (*find)(const char *name));
const Capabilities *device_capabilities(void);
/* What has been drawn since the last call. */
Drawn device_take_drawn(void);
/* Waits until the device has done all that was asked of it. */
void device_finish(void);
