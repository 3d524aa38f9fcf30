#include "farfield/loading/built_in_sources.h"
#include "farfield/loading/streamer.h"
#include "support/files.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

#include <set>
#include <thread>

namespace farfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

World grove() {
    return worldFrom(R"(
assets:
  - {name: oak, bytes: 2000, size: 14, model: oak.glb, needs: [bark], simpler: card}
  - {name: card, bytes: 30}
  - {name: bark, bytes: 40000}
  - {name: rock, bytes: 500000, size: 1}
groupings:
  - name: props
    grid: {rows: {count: 1, size: 100}, columns: {count: 3, size: 100}}
    source:
      kind: objects
      objects:
        - {asset: oak, position: [10, 0, 10], yaw: 90, id: first}
        - {asset: rock, position: [20, 0, 10]}
        - {asset: oak, position: [110, 0, 10]}
    lods: [{object_bytes: 1}, {object_bytes: 1, min_size: 4, simplify: 1}]
)");
}

struct NamedAsset final : Chunk {
    std::optional<Bytes> bytes() const override { return realBytes; }

    std::string name;
    std::optional<Bytes> realBytes;
};

/// Counts its assets, and can be made to block or to throw.
struct CountedAssets final : AssetSource {
    Result<std::unique_ptr<Chunk>> load(const AssetRequest& request, Cancellation& cancellation) override {
        ++entered;
        while (blocked) {
            if (cancellation.requested()) {
                return cancelled();
            }
            std::this_thread::yield();
        }
        if (request.asset.name == "bark" && barkFailures-- > 0) {
            throw std::runtime_error("no bark");
        }
        ++loaded;
        auto asset = std::make_unique<NamedAsset>();
        asset->name = request.asset.name;
        asset->realBytes = realBytes;
        return {std::move(asset)};
    }

    void free(const AssetRequest& request, std::unique_ptr<Chunk> asset) override {
        EXPECT_EQ(std::this_thread::get_id(), owner);
        EXPECT_EQ(dynamic_cast<NamedAsset&>(*asset).name, request.asset.name);
        ++freed;
    }

    std::atomic<bool> blocked = false;
    std::atomic<int> entered = 0;
    std::atomic<int> loaded = 0;
    std::atomic<int> barkFailures = 0;
    std::optional<Bytes> realBytes;
    int freed = 0;
    std::thread::id owner = std::this_thread::get_id();
};

Sources sourcesOf(const World& world) {
    std::vector<Problem> problems;
    return openSources(world, {}, {}, problems);
}

/// Checks that each object's asset is there when its set is prepared.
struct AssetHost final : Listener {
    AssetHost(const World& world, std::shared_ptr<AssetSource> assets, const Sources& sources = {})
        : streamer(std::move(*Engine::create(world)), sources.empty() ? sourcesOf(world) : sources,
                   {.assets = std::move(assets)}) {
        streamer.addListener(*this);
    }

    void prepareAsset(const AssetRequest& request, const Chunk& asset) override {
        EXPECT_EQ(streamer.asset(request.ticket), &asset);
        prepared.emplace(request.ticket, request.asset.name);
    }
    void prepare(SetId, int, std::span<const std::unique_ptr<Chunk>> chunks) override {
        if (const auto* chunk = dynamic_cast<const ObjectChunk*>(chunks[0].get())) {
            for (const PlacedObject& object : chunk->objects) {
                EXPECT_TRUE(resident().contains(chunk->assetOf(object).name));
            }
        }
    }
    void onEvent(const Event& event) override {
        if (event.kind == EventKind::freeAsset) {
            EXPECT_EQ(streamer.asset(event.set) != nullptr, prepared.erase(event.set) == 1);
        }
    }
    void onWarning(const Warning& warning) override { warnings.push_back(warning); }

    Engine& engine() { return streamer.engine(); }
    static ScriptUsers columns(int first, int last, int lod = 1) { return {0, lod, {{1, first, 1}, {1, last, 1}}}; }
    void update() { streamer.update(now += std::chrono::milliseconds(10)); }
    void settle() {
        do {
            update();
            std::this_thread::yield();
        } while (!engine().statistics().settled());
    }
    std::multiset<std::string> resident() const {
        std::multiset<std::string> names;
        for (const auto& [ticket, name] : prepared) {
            names.insert(name);
        }
        return names;
    }
    SetId setAt(int column) { return engine().cell(0, {1, column, 1}).value_or(WorldCell{}).set; }
    const ObjectChunk& objectsAt(int column) {
        return dynamic_cast<const ObjectChunk&>(*streamer.chunk(setAt(column)));
    }
    const Chunk* asset(std::string_view name) {
        return streamer.asset(engine().assetTicket(engine().findAsset(name).value_or(-1)));
    }

    Time now{0};
    std::map<SetId, std::string> prepared;
    std::vector<Warning> warnings;
    Streamer streamer;
};

TEST(StreamedAssets, LoadOnceBeforeTheirSetsAndAreFreedAfterTheLast) {
    const auto source = std::make_shared<CountedAssets>();
    AssetHost host(grove(), source);
    host.engine().addUsers(AssetHost::columns(1, 3));
    host.settle();
    EXPECT_THAT(host.resident(), ElementsAre("bark", "oak", "rock"));
    EXPECT_EQ(host.engine().statistics().bytes, 542'003U);
    host.engine().removeUsers(AssetHost::columns(1, 1));
    host.settle();
    EXPECT_THAT(host.resident(), ElementsAre("bark", "oak"));
    EXPECT_EQ(host.asset("rock"), nullptr);
    EXPECT_EQ(source->freed, 1);
    host.streamer.close();
    EXPECT_EQ(source->loaded, 3);
    EXPECT_EQ(source->freed, 3);
}

TEST(StreamedAssets, ASetHoldsTheObjectsOfItsLod) {
    AssetHost host(grove(), nullptr);
    host.engine().addUsers(AssetHost::columns(1, 1, 2));
    host.settle();
    ASSERT_EQ(host.objectsAt(1).objects.size(), 1U);
    EXPECT_EQ(host.objectsAt(1).objects[0],
              (PlacedObject{
                  .asset = 1, .position = {10, 0, 10}, .rotation = Rotation::fromYaw(90), .size = 14, .id = "first"}));
    EXPECT_NE(dynamic_cast<const PlaceholderChunk*>(host.asset("card")), nullptr) << "the host gave no asset source";
    EXPECT_EQ(host.engine().statistics().bytes, 31U);
}

TEST(StreamedAssets, ARealSizeReplacesTheDeclaredOne) {
    const auto source = std::make_shared<CountedAssets>();
    source->realBytes = 7;
    AssetHost host(grove(), source);
    host.engine().addUsers(AssetHost::columns(2, 2));
    host.settle();
    EXPECT_EQ(host.engine().statistics().assetBytes, 14U);
}

TEST(StreamedAssets, AreTriedThreeTimes) {
    for (const int failures : {2, 3}) {
        const auto source = std::make_shared<CountedAssets>();
        source->barkFailures = failures;
        AssetHost host(grove(), source);
        host.engine().addUsers(AssetHost::columns(1, 2));
        host.settle();
        EXPECT_EQ(host.engine().statistics().shown, failures == 2 ? 2 : 0);
        ASSERT_EQ(std::ssize(host.warnings), failures - 2);
        for (const Warning& warning : host.warnings) {
            EXPECT_EQ(warning.message, "the asset 'bark' failed to load 3 times: no bark");
        }
        host.streamer.close();
        EXPECT_EQ(source->freed, source->loaded);
    }
}

TEST(StreamedAssets, StopWhenNoSetNeedsThemAndWhenTheStreamerCloses) {
    const auto source = std::make_shared<CountedAssets>();
    source->blocked = true;
    AssetHost host(grove(), source);
    const auto startLoading = [&] {
        const int before = source->entered;
        host.engine().addUsers(AssetHost::columns(2, 2));
        for (host.update(); source->entered < before + 2;) {
            std::this_thread::yield();
        }
    };
    startLoading();
    host.engine().removeUsers(AssetHost::columns(2, 2));
    host.settle();
    EXPECT_EQ(host.engine().statistics().failed, 0);
    EXPECT_EQ(host.engine().statistics().bytes, 0U);
    startLoading();
    host.streamer.close();
    EXPECT_EQ(host.engine().statistics().bytes, 0U);
    EXPECT_EQ(source->loaded, 0);
}

TEST(StreamedAssets, OutliveASetWhoseFreeIsNotConfirmed) {
    const auto source = std::make_shared<CountedAssets>();
    AssetHost host(grove(), source);
    host.engine().addUsers(AssetHost::columns(2, 2));
    host.settle();
    host.engine().requireFreeConfirmation(host.setAt(2));
    host.engine().removeUsers(AssetHost::columns(2, 2));
    host.settle();
    EXPECT_EQ(source->freed, 0);
    host.streamer.close();
    EXPECT_EQ(source->freed, 2);
}

TEST(StreamedAssets, ARedefinitionLoadsOnlyThoseThatChanged) {
    const auto source = std::make_shared<CountedAssets>();
    World world = grove();
    AssetHost host(world, source);
    host.engine().addUsers(AssetHost::columns(1, 2));
    host.settle();
    const SetId kept = host.setAt(2);
    world.assets[3].bytes = 600'000;
    world.assets.insert(world.assets.begin(), {.name = "new"});
    ASSERT_TRUE(host.streamer.redefine(world, sourcesOf(world), {}, ReplacedSource::keepSets));
    host.settle();
    EXPECT_EQ(source->loaded, 4);
    EXPECT_EQ(source->freed, 1);
    EXPECT_EQ(host.engine().statistics().assetBytes, 642'000U);
    EXPECT_EQ(host.setAt(2), kept);
    EXPECT_EQ(host.objectsAt(2).assetOf(host.objectsAt(2).objects[0]).name, "oak");
}

TEST(StreamedAssets, TheBuiltInSourceReadsModelsAndKeepsTheDeclaredBytes) {
    const ScratchFolder folder;
    const auto run = [&](MissingFile missing) {
        auto host = std::make_unique<AssetHost>(grove(), openAssetSource(folder.path(), missing));
        host->engine().addUsers(AssetHost::columns(2, 2));
        host->settle();
        return host;
    };
    EXPECT_THAT(run(MissingFile::error)->warnings.at(0).message, HasSubstr("oak.glb: cannot read the asset: "));
    EXPECT_EQ(run(MissingFile::empty)->engine().statistics().assetBytes, 42'000U);
    folder.write("oak.glb", "leaves");
    const auto host = run(MissingFile::error);
    EXPECT_EQ(dynamic_cast<const FileChunk&>(*host->asset("oak")).content, "leaves");
    EXPECT_TRUE(dynamic_cast<const FileChunk&>(*host->asset("bark")).path.empty());
    EXPECT_EQ(host->engine().statistics().assetBytes, 42'000U);
}

TEST(StreamedAssets, UnsharedOnesAreAddedToASetsRealSize) {
    struct SevenBytes final : ChunkSource {
        Result<std::unique_ptr<Chunk>> load(const ChunkRequest&, Cancellation&) override {
            auto chunk = std::make_unique<NamedAsset>();
            chunk->realBytes = 7;
            return {std::move(chunk)};
        }
    };
    World world = grove();
    world.groupings[0].shareAssets = false;
    AssetHost host(world, nullptr, {std::make_shared<SevenBytes>()});
    host.engine().addUsers(AssetHost::columns(2, 2));
    host.settle();
    EXPECT_EQ(host.engine().statistics().bytes, 42'007U);
    EXPECT_EQ(host.engine().statistics().assetLoads, 0);
}

} // namespace
} // namespace farfield::testing
