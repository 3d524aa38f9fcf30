#pragma once

#include "farfield/world/file_reader.h"

#include <filesystem>
#include <mutex>

namespace farfield {

/// A file of a game's FileReader, or of the disk, that any thread may read. Errors give the cause without the path.
class InputFile {
public:
    /// A null reader means the disk.
    InputFile(std::shared_ptr<FileReader> reader, const std::filesystem::path& path);

    /// Check it before any call below.
    const Status& opened() const { return opened_; }
    /// True if it did not open because there is no such file.
    bool missing() const { return missing_; }

    std::uint64_t size() const { return size_; }
    /// Fails unless it fills all of `into`.
    Status read(std::uint64_t offset, std::span<char> into);

private:
    std::shared_ptr<FileReader> reader_;
    std::unique_ptr<ReadableFile> file_;
    Status opened_ = Done{};
    bool missing_ = false;
    std::uint64_t size_ = 0;
    std::mutex mutex_;
};

} // namespace farfield
