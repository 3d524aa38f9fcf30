#pragma once

// The old place of rasters and the pack writer, for tests that still include it.
#include "farfield/authoring/pack_writer.h"
