#pragma once

#include "farfield/world/result.h"

#include <cstdint>
#include <memory>
#include <span>

namespace farfield {

/// A file that a FileReader has opened. Its destructor closes it. One thread at a time uses it.
class ReadableFile {
public:
    virtual ~ReadableFile() = default;

    virtual std::uint64_t size() const = 0;
    /// Fills all of `into`, which is not empty, with the bytes from `offset` on. They lie within `size`.
    virtual Result<Done> read(std::uint64_t offset, std::span<char> into) = 0;
};

/// Derive from it to have exports, packs, chunks and models read from your own archive or file system.
class FileReader {
public:
    virtual ~FileReader() = default;

    /// Returns null if there is no such file. The path is UTF-8 with forward slashes, and has `..` only at its start.
    /// It runs on several threads at once. The reader outlives its files.
    virtual Result<std::unique_ptr<ReadableFile>> open(const std::string& path) = 0;
};

} // namespace farfield
