#pragma once

#include "elevation_file.h"

namespace farfield {

/// A file under a temporary name, which takes its real one only when it is whole.
class Draft {
public:
    explicit Draft(std::filesystem::path target) : target_(std::move(target)), path_(target_.string() + ".part") {}
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() {
        std::error_code ignored;
        std::filesystem::remove(path_, ignored);
    }

    const std::filesystem::path& path() const { return path_; }
    Error failure(const std::string& cause) const {
        return errorIn(target_, cause == cancelled().message ? cause : "cannot write the file: " + cause);
    }

    Status commit() const {
        std::error_code error;
        std::filesystem::rename(path_, target_, error);
        return error ? failure(error.message()) : Status(Done{});
    }

private:
    std::filesystem::path target_;
    std::filesystem::path path_;
};

} // namespace farfield
