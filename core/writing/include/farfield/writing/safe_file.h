#pragma once

#include "farfield/world/result.h"

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

namespace farfield {

/// The one way to write a file. The bytes go to a temporary file, which replaces the real one on `commit`, so the real
/// one always holds all of its old bytes or all of the new.
///
/// The file keeps its permissions, ACL and extended attributes, and a symbolic link keeps pointing at it. A read-only
/// file is refused. A pipe or a device is written into. The temporary file is deleted if there is no commit, also when
/// a signal ends the process.
class SafeFile {
public:
    static Result<SafeFile> create(const std::filesystem::path& path);
    SafeFile(SafeFile&&) noexcept;
    SafeFile& operator=(SafeFile&&) noexcept;
    ~SafeFile();

    /// Appends, or goes on from the last `writeAt`. After a failed write, every later call fails too.
    Status write(std::string_view bytes);
    Status writeAt(std::uint64_t offset, std::span<const std::byte> bytes);
    /// For a library that opens its output by name. It must close the file before `flush` or `commit`.
    const std::filesystem::path& temporaryPath() const;

    /// Waits until the bytes are on the disk. `commit` does this too; call it first when committing several files.
    Status flush();
    Status commit();

    /// Deletes the temporary files that killed processes left for this path. No one else may be writing it.
    static void removeLeftovers(const std::filesystem::path& path);

private:
    struct State;
    explicit SafeFile(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

/// Writes and commits a SafeFile in one call.
Status writeAtomically(const std::filesystem::path& path, std::string_view bytes);

/// A file name that no other thread or process will choose: the prefix, random digits, and `.part`.
std::string temporaryName(std::string_view prefix);

} // namespace farfield
