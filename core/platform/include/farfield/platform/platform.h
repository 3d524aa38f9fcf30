#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

// Everything that the tools need from the operating system and that the standard library lacks.
namespace farfield::platform {

/// Call this first in a console program. It makes output UTF-8 with LF line ends, and returns the arguments after the
/// program's name as UTF-8.
std::vector<std::string> initConsole(int argc, char** argv);

bool stderrIsTerminal();

/// Lowers the calling thread's priority, so that background work does not delay a frame.
void lowerThreadPriority();

/// While it lives, Ctrl+C and SIGTERM only set a flag, so that a job can cancel cleanly.
class InterruptScope {
public:
    InterruptScope();
    InterruptScope(const InterruptScope&) = delete;
    InterruptScope& operator=(const InterruptScope&) = delete;
    ~InterruptScope();

    static bool interrupted();
};

/// While it lives, the file is deleted if Ctrl+C or another catchable signal ends the process.
class DeleteOnSignal {
public:
    explicit DeleteOnSignal(const std::filesystem::path& path);
    DeleteOnSignal(const DeleteOnSignal&) = delete;
    DeleteOnSignal& operator=(const DeleteOnSignal&) = delete;
    ~DeleteOnSignal();

private:
    std::size_t slot_ = 0;
};

/// An open, unbuffered file, which the destructor closes.
class File {
public:
    enum class Mode : std::uint8_t {
        /// A new file to read and write. It fails if the name is taken.
        create,
        /// Like `create`, but the file is deleted however the process ends.
        temporary,
        /// An existing pipe or device, to write into.
        stream,
        /// An exclusive lock on a folder. It fails with `resource_unavailable_try_again` while another has the lock.
        folderLock,
    };

    File() = default;
    File(const std::filesystem::path& path, Mode mode, std::error_code& error);
    File(File&& other) noexcept : handle_(std::exchange(other.handle_, -1)) {}
    File& operator=(File&& other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~File();

    std::error_code seek(std::uint64_t offset) const;
    std::error_code write(std::span<const std::byte> bytes) const;
    /// Fills all of `bytes`, or fails.
    std::error_code read(std::span<std::byte> bytes) const;
    /// Waits until the data is on the disk.
    std::error_code sync() const;
    std::error_code close();

private:
    std::intptr_t handle_ = -1;
};

/// Whether the path names a pipe, a device, or the file that standard output goes to. These cannot be renamed over.
bool isStream(const std::filesystem::path& path);

/// The file that a chain of symbolic links ends at, whether or not it exists.
std::filesystem::path followLinks(std::filesystem::path path, std::error_code& error);

/// Fails if the file exists and is read-only, or this user may not write to it.
std::error_code checkWritable(const std::filesystem::path& path);

/// Copies the owner, permissions, ACL and extended attributes, as far as this user may. It does nothing if `from` does
/// not exist, and fails if the ACL would be lost.
std::error_code copyAttributes(const std::filesystem::path& from, const std::filesystem::path& to);

/// Renames `from` over `to` in one step, in a way that survives a power cut.
std::error_code replaceFile(const std::filesystem::path& from, const std::filesystem::path& to);

} // namespace farfield::platform
