#include "farfield/platform/platform.h"

#ifdef _WIN32
#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>
#endif

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>

namespace farfield::platform {
namespace {

namespace fs = std::filesystem;

// Signal handlers use these, so they are lock-free. Whoever takes a path out of its slot owns it.
std::atomic<int> interruptScopes = 0;
std::atomic<bool> interruptSeen = false;
std::array<std::atomic<const fs::path*>, 64> filesToDelete{};

/// Returns false if an InterruptScope took the signal, and the process goes on.
template <class Delete>
bool cleanUpForExit(bool canCancel, Delete deleteFile) {
    if (canCancel && interruptScopes > 0) {
        interruptSeen = true;
        return false;
    }
    for (std::atomic<const fs::path*>& slot : filesToDelete) {
        if (const fs::path* path = slot.exchange(nullptr)) {
            deleteFile(path->c_str());
        }
    }
    return true;
}

/// Repeats a read or write that returns the bytes done, or -1 and sets `error`, until all bytes are done.
template <class Byte, class Transfer>
std::error_code transferAll(std::span<Byte> bytes, Transfer transfer) {
    constexpr std::size_t mostAtOnce = std::size_t{1} << 30;
    while (!bytes.empty()) {
        std::error_code error;
        const std::int64_t done = transfer(bytes.data(), std::min(bytes.size(), mostAtOnce), error);
        if (done < std::ssize(bytes) && interruptSeen) { // Ctrl+C ends the wait for a full pipe
            return std::make_error_code(std::errc::operation_canceled);
        }
        if (done <= 0 && error != std::errc::interrupted) {
            return error ? error : std::make_error_code(std::errc::io_error);
        }
        bytes = bytes.subspan(static_cast<std::size_t>(std::max<std::int64_t>(done, 0)));
    }
    return {};
}

} // namespace

#ifdef _WIN32

namespace {

/// As a generic error where there is one, so that messages are the same on every system.
std::error_code errorUnless(bool succeeded) {
    if (succeeded) {
        return {};
    }
    const std::error_condition error = std::system_category().default_error_condition(static_cast<int>(GetLastError()));
    return {error.value(), error.category()};
}

HANDLE native(std::intptr_t handle) {
    return reinterpret_cast<HANDLE>(handle);
}

constexpr DWORD shareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

BOOL WINAPI onConsoleEvent(DWORD event) {
    return !cleanUpForExit(event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT, DeleteFileW);
}

void installHandlers(bool) {
    [[maybe_unused]] static const BOOL installed = SetConsoleCtrlHandler(onConsoleEvent, TRUE);
}

} // namespace

std::vector<std::string> initConsole(int, char**) {
    static const UINT oldCodePage = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(oldCodePage); });
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);

    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int index = 1; index < count; ++index) {
        const std::u8string argument = fs::path(wide[index]).u8string();
        arguments.emplace_back(argument.begin(), argument.end());
    }
    LocalFree(wide);
    return arguments;
}

bool stderrIsTerminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode);
}

void lowerThreadPriority() {
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

File::File(const fs::path& path, Mode mode, std::error_code& error) {
    const bool isLock = mode == Mode::folderLock;
    handle_ = reinterpret_cast<std::intptr_t>(
        CreateFileW((isLock ? path / ".farfield-lock" : path).c_str(),
                    mode == Mode::stream ? GENERIC_WRITE : GENERIC_READ | GENERIC_WRITE, isLock ? 0 : shareAll, nullptr,
                    isLock                 ? OPEN_ALWAYS
                    : mode == Mode::stream ? OPEN_EXISTING
                                           : CREATE_NEW,
                    isLock || mode == Mode::temporary ? FILE_FLAG_DELETE_ON_CLOSE : FILE_ATTRIBUTE_NORMAL, nullptr));
    error = handle_ == -1 && isLock && GetLastError() == ERROR_SHARING_VIOLATION
                ? std::make_error_code(std::errc::resource_unavailable_try_again)
                : errorUnless(handle_ != -1);
}

std::error_code File::seek(std::uint64_t offset) const {
    return errorUnless(
        SetFilePointerEx(native(handle_), {.QuadPart = static_cast<LONGLONG>(offset)}, nullptr, FILE_BEGIN));
}

std::error_code File::write(std::span<const std::byte> bytes) const {
    return transferAll(bytes, [this](const void* data, std::size_t size, std::error_code& error) {
        DWORD done = 0;
        error = errorUnless(WriteFile(native(handle_), data, static_cast<DWORD>(size), &done, nullptr));
        return done;
    });
}

std::error_code File::read(std::span<std::byte> bytes) const {
    return transferAll(bytes, [this](void* data, std::size_t size, std::error_code& error) {
        DWORD done = 0;
        error = errorUnless(ReadFile(native(handle_), data, static_cast<DWORD>(size), &done, nullptr));
        return done;
    });
}

std::error_code File::sync() const {
    return errorUnless(FlushFileBuffers(native(handle_)));
}

std::error_code File::close() {
    return errorUnless(handle_ == -1 || CloseHandle(native(std::exchange(handle_, -1))));
}

bool isStream(const fs::path& path) {
    // NUL, CON and named pipes all expand to a name that starts with \\.\ .
    std::error_code ignored;
    return fs::absolute(path, ignored).native().starts_with(LR"(\\.\)");
}

fs::path followLinks(fs::path path, std::error_code& error) {
    error.clear();
    const DWORD attributes = GetFileAttributesW(path.c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) {
        return path;
    }
    // Opening creates the target of a link that points at nothing yet.
    const HANDLE file = CreateFileW(path.c_str(), 0, shareAll, nullptr, OPEN_ALWAYS, 0, nullptr);
    if (file == INVALID_HANDLE_VALUE) {
        error = errorUnless(false);
        return path;
    }
    std::wstring target(32'768, L'\0');
    target.resize(GetFinalPathNameByHandleW(file, target.data(), static_cast<DWORD>(target.size()), 0));
    error = errorUnless(!target.empty());
    CloseHandle(file);
    return target;
}

std::error_code checkWritable(const fs::path& path) {
    if (const DWORD attributes = GetFileAttributesW(path.c_str());
        attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY) != 0) {
        return std::make_error_code(std::errc::permission_denied);
    }
    const HANDLE file = CreateFileW(path.c_str(), GENERIC_WRITE, shareAll, nullptr, OPEN_EXISTING, 0, nullptr);
    const std::error_code error = errorUnless(file != INVALID_HANDLE_VALUE && CloseHandle(file));
    return error == std::errc::no_such_file_or_directory ? std::error_code() : error;
}

std::error_code copyAttributes(const fs::path& from, const fs::path& to) {
    const DWORD attributes = GetFileAttributesW(from.c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        return {};
    }
    SetFileAttributesW(to.c_str(), attributes | FILE_ATTRIBUTE_ARCHIVE);
    DWORD size = 0;
    GetFileSecurityW(from.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    std::vector<char> acl(size); // empty on a file system without ACLs
    return errorUnless(size == 0 ||
                       (GetFileSecurityW(from.c_str(), DACL_SECURITY_INFORMATION, acl.data(), size, &size) &&
                        SetFileSecurityW(to.c_str(), DACL_SECURITY_INFORMATION, acl.data())));
}

std::error_code replaceFile(const fs::path& from, const fs::path& to) {
    return errorUnless(MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
}

#else

namespace {

std::error_code errorUnless(bool succeeded) {
    return {succeeded ? 0 : errno, std::generic_category()};
}

int native(std::intptr_t handle) {
    return static_cast<int>(handle);
}

void onSignal(int signal) {
    if (cleanUpForExit(signal == SIGINT || signal == SIGTERM, unlink)) {
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }
}

/// A signal that is ignored, as under nohup, or that the program handles, is left alone, except to cancel a job.
void installHandlers(bool forCancelling) {
    struct sigaction action = {}; // without SA_RESTART, so that a wait for a pipe ends too
    action.sa_handler = onSignal;
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXFSZ}) {
        struct sigaction old = {};
        sigaction(signal, nullptr, &old);
        if (old.sa_handler == SIG_DFL || (forCancelling && (signal == SIGINT || signal == SIGTERM))) {
            sigaction(signal, &action, nullptr);
        }
    }
}

bool isStandardOutput(const fs::path& path) {
    struct stat file = {};
    struct stat output = {};
    return stat(path.c_str(), &file) == 0 && fstat(STDOUT_FILENO, &output) == 0 && file.st_dev == output.st_dev &&
           file.st_ino == output.st_ino;
}

} // namespace

std::vector<std::string> initConsole(int argc, char** argv) {
    return {argv + std::min(argc, 1), argv + argc};
}

bool stderrIsTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

void lowerThreadPriority() {
    setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), 10);
}

File::File(const fs::path& path, Mode mode, std::error_code& error) {
    const int flags = mode == Mode::stream       ? O_WRONLY | O_NOCTTY
                      : mode == Mode::folderLock ? O_RDONLY | O_DIRECTORY
                                                 : O_RDWR | O_CREAT | O_EXCL;
    handle_ = mode == Mode::stream && isStandardOutput(path)
                  ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
                  : open(path.c_str(), flags | O_CLOEXEC, mode == Mode::temporary ? 0600 : 0666);
    error = errorUnless(handle_ >= 0 && (mode != Mode::temporary || unlink(path.c_str()) == 0) &&
                        (mode != Mode::folderLock || flock(native(handle_), LOCK_EX | LOCK_NB) == 0));
}

std::error_code File::seek(std::uint64_t offset) const {
    return errorUnless(lseek(native(handle_), static_cast<off_t>(offset), SEEK_SET) >= 0);
}

std::error_code File::write(std::span<const std::byte> bytes) const {
    return transferAll(bytes, [this](const void* data, std::size_t size, std::error_code& error) {
        const ssize_t done = ::write(native(handle_), data, size);
        error = errorUnless(done >= 0);
        return done;
    });
}

std::error_code File::read(std::span<std::byte> bytes) const {
    return transferAll(bytes, [this](void* data, std::size_t size, std::error_code& error) {
        const ssize_t done = ::read(native(handle_), data, size);
        error = errorUnless(done >= 0);
        return done;
    });
}

std::error_code File::sync() const {
    return errorUnless(fsync(native(handle_)) == 0);
}

std::error_code File::close() {
    return errorUnless(handle_ == -1 || ::close(native(std::exchange(handle_, -1))) == 0);
}

bool isStream(const fs::path& path) {
    std::error_code ignored;
    return fs::is_other(path, ignored) || isStandardOutput(path);
}

fs::path followLinks(fs::path path, std::error_code& error) {
    error.clear();
    std::error_code ignored;
    for (int links = 0; !error && fs::is_symlink(path, ignored); ++links) {
        path = path.parent_path() / fs::read_symlink(path, error);
        error = links < 40 ? error : std::make_error_code(std::errc::too_many_symbolic_link_levels);
    }
    return path;
}

std::error_code checkWritable(const fs::path& path) {
    // Root may write anything, but a file without any write permission is locked on purpose, as by Perforce.
    if (struct stat file = {}; stat(path.c_str(), &file) == 0 && (file.st_mode & 0222) == 0) {
        return std::make_error_code(std::errc::permission_denied);
    }
    return errorUnless(faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) == 0 || errno == ENOENT);
}

std::error_code copyAttributes(const fs::path& from, const fs::path& to) {
    struct stat old = {};
    if (stat(from.c_str(), &old) != 0) {
        return {};
    }
    const std::string acl = "system.posix_acl_access";
    lremovexattr(to.c_str(), acl.c_str()); // the folder may have given the new file one that the old file lacks
    constexpr std::size_t largestAttribute = 65'536;
    std::string names(largestAttribute, '\0');
    std::string value(largestAttribute, '\0');
    names.resize(std::max<ssize_t>(listxattr(from.c_str(), names.data(), names.size()), 0));
    for (std::size_t at = 0; at < names.size(); at = names.find('\0', at) + 1) {
        const char* name = &names[at];
        const ssize_t size = getxattr(from.c_str(), name, value.data(), value.size());
        if ((size < 0 || lsetxattr(to.c_str(), name, value.data(), size, 0) != 0) && name == acl) {
            return errorUnless(false);
        }
    }
    std::ignore = lchown(to.c_str(), static_cast<uid_t>(-1), old.st_gid);
    chmod(to.c_str(), old.st_mode & 0777);
    std::ignore = lchown(to.c_str(), old.st_uid, static_cast<gid_t>(-1));
    return {};
}

std::error_code replaceFile(const fs::path& from, const fs::path& to) {
    if (rename(from.c_str(), to.c_str()) != 0) {
        return errorUnless(false);
    }
    if (const int folder = open((to.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC); folder >= 0) {
        fsync(folder);
        ::close(folder);
    }
    return {};
}

#endif

File::~File() {
    close(); // NOLINT(bugprone-unused-return-value): a caller that cares about the error closes the file itself
}

InterruptScope::InterruptScope() {
    installHandlers(true);
    ++interruptScopes;
}

InterruptScope::~InterruptScope() {
    --interruptScopes;
}

bool InterruptScope::interrupted() {
    return interruptSeen;
}

DeleteOnSignal::DeleteOnSignal(const fs::path& path) {
    installHandlers(false);
    const auto* copy = new fs::path(path);
    for (; slot_ < filesToDelete.size(); ++slot_) {
        if (const fs::path* empty = nullptr; filesToDelete[slot_].compare_exchange_strong(empty, copy)) {
            return;
        }
    }
    delete copy;
}

DeleteOnSignal::~DeleteOnSignal() {
    if (slot_ < filesToDelete.size()) {
        delete filesToDelete[slot_].exchange(nullptr);
    }
}

} // namespace farfield::platform
