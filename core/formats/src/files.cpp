#include "farfield/formats/files.h"

#include "farfield/world/text.h"
#include "farfield/writing/safe_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <fstream>

namespace farfield {
namespace {

namespace fs = std::filesystem;

Error lastError(const std::string& action) {
    return {"cannot " + action + " the file: " + std::generic_category().message(errno)};
}

/// Also where the last link points at nothing yet.
fs::path followLinks(fs::path path) {
    std::error_code error;
    for (int links = 0; links < 40 && fs::is_symlink(path, error); ++links) {
        path = path.parent_path() / fs::read_symlink(path, error);
    }
    return path;
}

bool writeAll(int file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(file, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) {
            return false;
        }
        bytes.remove_prefix(std::max<ssize_t>(written, 0));
    }
    return fsync(file) == 0;
}

/// The old file's owner, group and permissions, as far as this user may give them.
void inherit(int file, const fs::path& from) {
    struct stat old = {};
    if (stat(from.c_str(), &old) == 0) {
        if (fchown(file, old.st_uid, old.st_gid) != 0) {
            std::ignore = fchown(file, static_cast<uid_t>(-1), old.st_gid);
        }
        fchmod(file, old.st_mode & 07777);
    }
}

} // namespace

bool looksLikeExport(std::string_view bytes) {
    std::string head = text::lowerCase(bytes.substr(0, 65'536));
    std::erase_if(head, [](char letter) { return letter == '\0' || letter == '\\'; }); // UTF-16, and JSON's \/
    // The first `format` key, and not a comment that speaks of one.
    for (std::size_t at = head.find("format"); at != std::string::npos; at = head.find("format", at + 1)) {
        const std::size_t value = head.find_first_not_of("\"': \t\r\n", at + 6);
        const std::size_t mark = head.find_last_of("#\r\n", at);
        if (value != std::string::npos && head.compare(value, 9, "farfield-") == 0 &&
            (mark == std::string::npos || head[mark] != '#')) {
            return head.compare(value, 16, "farfield-export/") == 0;
        }
    }
    return false;
}

Result<std::string> readFile(const fs::path& path) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
        return Error{"this is a folder; name the file in it"};
    }
    std::ifstream file(path, std::ios::binary);
    std::string text;
    std::array<char, 65'536> buffer{};
    for (std::size_t largest = largestFile; file && text.size() <= largest;) {
        file.read(buffer.data(), buffer.size());
        text.append(buffer.data(), static_cast<std::size_t>(file.gcount()));
        largest = text.size() == buffer.size() && looksLikeExport(text) ? largestExport : largest;
    }
    if (!file.is_open() || file.bad()) {
        return lastError("read");
    }
    return text;
}

Status writeAtomically(const fs::path& path, std::string_view bytes) {
    const fs::path target = followLinks(path);
    // A rename would replace even a file that is locked by being read-only, as Perforce does it.
    if (faccessat(AT_FDCWD, target.c_str(), W_OK, AT_EACCESS) != 0 && errno != ENOENT) {
        return lastError("write");
    }
    const fs::path draft =
        target.parent_path() / (".farfield-" + std::to_string(getpid()) + "-" + std::to_string(gettid()) + ".part");
    unlink(draft.c_str()); // left by a killed process with the same number
    const int file = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) {
        return lastError("write");
    }
    inherit(file, target);
    Status status = writeAll(file, bytes) ? Status(Done{}) : lastError("write");
    if ((close(file) != 0 || (status && rename(draft.c_str(), target.c_str()) != 0)) && status) {
        status = lastError("write");
    }
    if (!status) {
        unlink(draft.c_str());
    } else if (const int folder = open((target.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC); folder >= 0) {
        fsync(folder); // so that the new name survives a power cut
        close(folder);
    }
    return status;
}

} // namespace farfield
