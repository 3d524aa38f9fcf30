#pragma once

#include "farfield/farfield.h"
#include "farfield/world/file_reader.h"

namespace farfield::capi {

/// A FileReader that calls the host's functions. Fails the call if one that it needs is null.
std::shared_ptr<FileReader> readerFromC(const farfield_file_reader* reader);

} // namespace farfield::capi
