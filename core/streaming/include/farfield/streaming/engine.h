#pragma once

#include "farfield/streaming/chunk_manager.h"
#include "farfield/streaming/events.h"
#include "farfield/streaming/views.h"
#include "farfield/world/grid.h"
#include "farfield/world/renames.h"
#include "farfield/world/result.h"
#include "farfield/world/set_spec.h"

#include <memory>

namespace farfield {

/// Users that a script adds or removes: `count` for each cell of the block.
struct ScriptUsers {
    int grouping = 0;
    int lod = 1;
    CellBlock cells;
    int count = 1;
    int priority = 0;
};

struct FloatingOrigin {
    PlayerId player;
    /// The origin moves when the player is farther from it than this,
    double distance = 4096;
    /// by a multiple of this.
    double step = 1024;
};

/// Decides what is loaded, shown, pooled and freed. It owns no clock, thread or file: the host tells it what changed,
/// calls `update`, and carries out the events. Changes take effect, and queries change, at the next update.
///
/// Use it from one thread at a time. Groupings are named by their place in `World::groupings`, and LODs count from 1.
/// A call that returns false has done nothing: its handle was stale, or a name or value was not one the world allows.
class Engine {
public:
    /// Starts with the world's keep-alives and its `load_at_start` regions. Players are the host's to add.
    static Result<Engine> create(World world);
    Engine(Engine&& other) noexcept;
    Engine& operator=(Engine&& other) noexcept;
    ~Engine();

    /// `now` is the time since the world started, and never goes back.
    Update update(Time now);
    /// When an update will next have work though nothing changes and no load ends: a retry, a sweep, or sets left
    /// over by the attach budget. A host that updates every frame does not need it.
    std::optional<Time> nextDeadline() const;

    /// Applies a changed definition, keeping the sets that it does not affect. `world`, `grid` and `spec` follow at
    /// once. Other queries have no users to go by until the next update, which also brings the events.
    Status redefine(World world);
    /// The same, but only the stated renames count, and a renamed grouping keeps its sets.
    Status redefine(World world, const Renames& renames);
    /// Loads a grouping's sets again, because its content has changed. Each cell shows its old set until then.
    void reload(int grouping);
    /// Drops every user and empties the pools. Update until the statistics are settled, and every set has been freed.
    void shutDown();

    Result<PlayerId> addPlayer(const Player& player);
    bool removePlayer(PlayerId player);
    /// Only look-ahead uses the velocity. One that is not finite counts as none.
    bool movePlayer(PlayerId player, const Vec3& position, const Vec3& velocity = {});
    bool teleportPlayer(PlayerId player, const Vec3& position);
    /// An empty name takes the player out of the grouping.
    Status setBlueprint(PlayerId player, int grouping, std::string_view blueprint);

    Result<KeepAliveId> addKeepAlive(const KeepAlive& keepAlive);
    bool removeKeepAlive(KeepAliveId keepAlive);
    bool moveKeepAlive(KeepAliveId keepAlive, const Vec3& position);
    /// One of the world's own keep-alives.
    KeepAliveId findKeepAlive(std::string_view name) const;

    bool loadRegion(std::string_view name);
    bool unloadRegion(std::string_view name);
    /// Takes in the regions of another world with the same grids, and loads those that load at the start. One that is
    /// here already is skipped, and one that differs from its namesake is an error. After an error nothing is added.
    Status addRegions(const World& other);

    bool addUsers(const ScriptUsers& users);
    /// Takes those of the same priority first, then the lowest.
    bool removeUsers(const ScriptUsers& users);

    /// Each load ends with one call of these three. `bytes` replaces the declared size.
    bool finishLoad(SetId ticket, std::optional<Bytes> bytes = {});
    bool failLoad(SetId ticket, std::string_view reason = {});
    /// The host stopped a cancelled load early. This is no failure, and if the load was adopted it starts again.
    bool abandonLoad(SetId ticket);
    /// Tries again every cell whose load failed for good.
    void retryFailed();
    bool retry(int grouping, const EndlessCell& cell);

    /// A host may keep its chunks in their set, by number from 1, until the update after the set's `free`. A load that
    /// finishes with some of its chunks attached, but not all, has failed.
    bool attachChunk(SetId set, int number, ChunkHandle chunk);
    std::optional<ChunkHandle> chunk(SetId set, int number) const;
    std::optional<ChunkHandle> detachChunk(SetId set, int number);

    /// The set will be freed when it is released, whatever its pool.
    bool barFromPooling(SetId set);
    /// The set's `free` will need a `confirmFree`, which gives the host time to save it.
    bool requireFreeConfirmation(SetId set);
    bool confirmFree(SetId set);
    /// True from the set's `free` event until `confirmFree`.
    bool awaitsFreeConfirmation(SetId set) const;

    /// Replaces the LOD group's pool, whose sets are freed. Null brings back the world's own.
    bool setChunkManager(int grouping, int lod, std::shared_ptr<ChunkManager> manager);
    /// None leaves the origin where it is.
    bool setFloatingOrigin(const std::optional<FloatingOrigin>& settings);

    /// The reference lasts until the next `redefine`, `reload` or `setChunkManager`, as does that from `grid`.
    /// References into its regions last until the next `addRegions`.
    const World& world() const;
    std::optional<int> findGrouping(std::string_view name) const;
    /// For this and `spec`, the grouping and the LOD must exist.
    const Grid& grid(int grouping) const;
    SetSpec spec(int grouping, int lod, const GridCell& cell) const;
    Statistics statistics() const;
    Vec3 origin() const;

    std::optional<WorldCell> cell(int grouping, const EndlessCell& cell) const;
    /// By grouping, row, column and layer.
    std::vector<WorldCell> cells() const;
    /// Also for a cell that is not shown, so that a host can mend its neighbours' seams after a `detach`.
    Neighbors neighbors(int grouping, const EndlessCell& cell) const;
    /// Who asks for the cell, the best LOD first.
    std::vector<User> users(int grouping, const EndlessCell& cell) const;
    /// By grouping, LOD, row, column and layer.
    std::vector<PooledSet> pooledSets() const;
    /// The cells from a grid cell to the nearest tracked player, as that LOD's pool measures them.
    std::optional<std::int64_t> poolDistance(int grouping, int lod, const GridCell& cell) const;
    /// None while the pool has no marked set.
    std::optional<Time> nextSweep(int grouping, int lod) const;
    /// Looks at every set, so it is not for every frame of a game.
    MemoryUse memoryUse() const;
    bool hasRegion(std::string_view name) const;
    /// Its cells have their users.
    bool regionLoaded(std::string_view name) const;
    /// It is loaded, and each of its cells shows the LOD that it asks for or a better one, or has failed for good.
    bool regionReady(std::string_view name) const;
    bool hasPlayer(PlayerId player) const;
    /// One for each grouping that the player is in.
    std::vector<PlayerPattern> patterns(PlayerId player) const;
    Ground ground(PlayerId player) const;
    /// Every cell that the player uses shows the LOD that it asks for or a better one, or has failed for good.
    bool surroundingsReady(PlayerId player) const;

private:
    struct State;
    explicit Engine(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

/// What a blueprint asks for around a player that has just arrived at a position. It must fit the grid.
std::vector<LodBlock> patternAt(const Blueprint& blueprint, const Grid& grid, const Vec3& position);

} // namespace farfield
