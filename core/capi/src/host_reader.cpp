#include "host_reader.h"

#include "host_memory.h"

namespace farfield::capi {
namespace {

Error refusal(const char* function, farfield_status status) {
    return {text::join("the file reader's ", function, " returned ", status)};
}

class HostFile final : public ReadableFile {
public:
    HostFile(const farfield_file_reader& host, void* file, std::uint64_t size)
        : host_(host), file_(file), size_(size) {}
    HostFile(const HostFile&) = delete;
    HostFile& operator=(const HostFile&) = delete;
    ~HostFile() override {
        if (host_.close_file != nullptr) {
            host_.close_file(host_.context, file_);
        }
    }

    std::uint64_t size() const override { return size_; }
    Status read(std::uint64_t offset, std::span<char> into) override {
        const farfield_status status = host_.read_file(host_.context, file_, offset, into.data(), into.size());
        return status == FARFIELD_OK ? Status(Done{}) : refusal("read_file", status);
    }

private:
    farfield_file_reader host_;
    void* file_;
    std::uint64_t size_;
};

class HostReader final : public FileReader {
public:
    explicit HostReader(const farfield_file_reader& host) : host_(host) {}

    Result<std::unique_ptr<ReadableFile>> open(const std::string& path) override {
        void* file = nullptr;
        std::uint64_t size = 0;
        const farfield_status status = host_.open_file(host_.context, path.c_str(), &file, &size);
        if (status == FARFIELD_NOT_FOUND) {
            return {nullptr};
        }
        if (status != FARFIELD_OK) {
            return refusal("open_file", status);
        }
        return {std::make_unique<HostFile>(host_, file, size)};
    }

private:
    farfield_file_reader host_;
};

} // namespace

std::shared_ptr<FileReader> readerFromC(const farfield_file_reader* reader) {
    const farfield_file_reader host = readStruct(reader, "reader", offsetof(farfield_file_reader, close_file));
    require(host.open_file != nullptr && host.read_file != nullptr, FARFIELD_INVALID_ARGUMENT,
            "a file reader needs 'open_file' and 'read_file'");
    return std::make_shared<HostReader>(host);
}

} // namespace farfield::capi
