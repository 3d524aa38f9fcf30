// Loads the objects around an export's first player, and the assets that they share, on worker threads.
//
//     level export.json
#include <farfield/loading/chunks.h>
#include <farfield/loading/exported_world.h>
#include <farfield/loading/streamer.h>

#include <iostream>
#include <thread>

using namespace farfield;

namespace {

struct Scene final : Listener {
    /// A game makes its mesh or texture here. To decode it on a worker instead, derive from AssetSource.
    void prepareAsset(const AssetRequest& request, const Chunk& asset) override {
        std::cout << "upload " << request.asset.name << ", a file of "
                  << static_cast<const FileChunk&>(asset).content.size() << " bytes\n";
        ++models;
    }

    /// All of the set's shared assets have been prepared by now.
    void prepare(SetId /*set*/, int /*lod*/, std::span<const std::unique_ptr<Chunk>> chunks) override {
        const auto* chunk = dynamic_cast<const ObjectChunk*>(chunks.front().get());
        if (chunk == nullptr) {
            return;
        }
        for (const PlacedObject& object : chunk->objects) {
            std::cout << "place " << chunk->assetOf(object).name << " at x " << object.position.x << ", z "
                      << object.position.z;
            for (std::size_t column = 0; column < chunk->columns.size(); ++column) {
                std::cout << ", " << chunk->columns[column] << " '" << object.columns[column] << "'";
            }
            std::cout << '\n';
            ++objects;
        }
    }

    void onWarning(const Warning& warning) override { std::cerr << "warning: " << warning.message << '\n'; }

    int models = 0;
    int objects = 0;
};

template <class T>
T orExit(Result<T> result) {
    if (!result) {
        std::cerr << result.error().message << '\n';
        std::exit(1);
    }
    return std::move(*result);
}

} // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): each Result is tested before it is read
int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: level EXPORT\n";
        return 2;
    }
    const ExportedWorld exported = orExit(readExport(argv[1]));
    if (exported.world.players.empty()) {
        std::cerr << "the export needs a player\n";
        return 1;
    }
    Scene scene;
    Streamer streamer(orExit(Engine::create(exported.world)), orExit(openSources(exported)),
                      {.assets = openAssetSource(exported.folder)});
    streamer.addListener(scene);
    const PlayerId player = orExit(streamer.engine().addPlayer(exported.world.players.front()));

    constexpr std::chrono::milliseconds frame(1);
    for (Time now{0}; !streamer.engine().surroundingsReady(player); now += frame) {
        streamer.update(now);
        std::this_thread::sleep_for(frame);
    }
    const Statistics totals = streamer.engine().statistics();
    std::cout << scene.objects << " objects and " << scene.models << " shared assets of " << totals.assetBytes
              << " bytes\n";
    return totals.failed == 0 ? 0 : 1;
}
