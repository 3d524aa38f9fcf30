#include "farfield/world/input_file.h"

#include "farfield/world/utf8_path.h"

#include <cerrno>
#include <fstream>

namespace farfield {
namespace {

constexpr const char* cutShort = "the file ends before it should";

class DiskFile final : public ReadableFile {
public:
    static Result<std::unique_ptr<ReadableFile>> open(const std::filesystem::path& path) {
        auto file = std::make_unique<DiskFile>();
        std::error_code error;
        file->size_ = std::filesystem::file_size(path, error); // first, as opening a pipe would block
        if (error == std::errc::no_such_file_or_directory) {
            return {nullptr};
        }
        if (error) {
            return Error{error.message()};
        }
        file->stream_.rdbuf()->pubsetbuf(nullptr, 0); // reads are large or scattered, so a buffer only adds copying
        file->stream_.open(path, std::ios::binary);
        if (!file->stream_) {
            return Error{std::generic_category().message(errno)};
        }
        return {std::move(file)};
    }

    std::uint64_t size() const override { return size_; }

    Status read(std::uint64_t offset, std::span<char> into) override {
        stream_.clear();
        stream_.seekg(static_cast<std::streamoff>(offset));
        if (stream_.read(into.data(), std::ssize(into))) {
            return Done{};
        }
        return Error{stream_.eof() ? cutShort : std::generic_category().message(errno)};
    }

private:
    std::uint64_t size_ = 0;
    std::ifstream stream_;
};

} // namespace

InputFile::InputFile(std::shared_ptr<FileReader> reader, const std::filesystem::path& path)
    : reader_(std::move(reader)) {
    // An archive knows no `..`. On disk it must stay, since the folder before it may be a link.
    Result<std::unique_ptr<ReadableFile>> file =
        reader_ != nullptr ? reader_->open(toUtf8(path.lexically_normal())) : DiskFile::open(path);
    if (!file) {
        opened_ = file.error();
    } else if (*file == nullptr) {
        missing_ = true;
        opened_ = Error{std::generic_category().message(ENOENT)};
    } else {
        file_ = std::move(*file);
        size_ = file_->size();
    }
}

Status InputFile::read(std::uint64_t offset, std::span<char> into) {
    if (offset > size_ || into.size() > size_ - offset) {
        return Error{cutShort};
    }
    const std::scoped_lock lock(mutex_);
    return into.empty() ? Done{} : file_->read(offset, into);
}

} // namespace farfield
