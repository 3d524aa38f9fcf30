#include "farfield/loading/asset_source.h"

#include "farfield/loading/file_source.h"
#include "farfield/world/utf8_path.h"

namespace farfield {
namespace {

class AssetFiles final : public AssetSource {
public:
    AssetFiles(std::filesystem::path folder, MissingFile missing, std::shared_ptr<FileReader> reader)
        : folder_(std::move(folder)), missing_(missing), reader_(std::move(reader)) {}

    Result<std::unique_ptr<Chunk>> load(const AssetRequest& request, Cancellation& cancellation) override {
        if (request.asset.model.empty()) {
            return {std::make_unique<FileChunk>()};
        }
        return readFileChunk(reader_, folder_ / pathFromUtf8(request.asset.model), "asset", missing_, cancellation);
    }

private:
    std::filesystem::path folder_;
    MissingFile missing_;
    std::shared_ptr<FileReader> reader_;
};

} // namespace

std::shared_ptr<AssetSource> openAssetSource(const std::filesystem::path& folder, MissingFile missing,
                                             std::shared_ptr<FileReader> reader) {
    return std::make_shared<AssetFiles>(folder, missing, std::move(reader));
}

} // namespace farfield
