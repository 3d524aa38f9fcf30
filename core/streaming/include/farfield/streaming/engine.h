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

namespace detail {
class EngineState;
}

/// Users that a script adds or removes: `count` of them on each of the cells. Where the LOD has a span, those on any
/// cell of a block are the block's.
struct ScriptUsers {
    int grouping = 0;
    int lod = 1;
    CellBlock cells{};
    int count = 1;
    int priority = 0;
};

/// Keeps the origin near a player, for hosts that render in floats.
struct FloatingOrigin {
    PlayerId player{};
    /// The origin moves when the player is more than this many metres from it.
    double distance = 4096;
    /// The origin always moves by a multiple of this many metres.
    double step = 1024;
};

/// Decides what is loaded, shown, pooled and freed. It owns no clock, thread or file: the host tells it what changed,
/// calls `update`, and carries out the events. A change takes effect, and shows in queries, at the next update.
///
/// Use it from one thread at a time. A `grouping` is an index into `World::groupings`, and LODs count from 1. A call
/// that returns false or an error has changed nothing: its handle was stale, or a name or value was not allowed.
/// Where a LOD has a span, its sets cover blocks of cells, and a call may name a block by any of its cells.
class Engine {
public:
    /// Starts with the world's keep-alives and `load_at_start` regions. The host must add the players itself.
    static Result<Engine> create(World world);
    Engine(Engine&& other) noexcept;
    Engine& operator=(Engine&& other) noexcept;
    ~Engine();

    /// Acts on all changes since the last update. `now` is the time since the world started, and must never decrease.
    Update update(Time now);
    /// The time at which an update has work even if nothing changes and no load ends: a retry, a pool's sweep, or sets
    /// that a limit for each update held back. A host that updates in every frame does not need it.
    std::optional<Time> nextDeadline() const;

    /// Switches to a changed definition, and keeps the sets that the change does not affect. `world`, `grid` and `spec`
    /// reflect it at once; other queries see no users until the next update, which also returns the events.
    ///
    /// Groupings, blueprints and regions are matched by name. If a list keeps its length, the names left over are
    /// paired in order. Such a pair keeps its users, but a grouping paired this way is loaded again.
    Result<Done> redefine(World world);
    /// Like `redefine(world)`, but pairs only the names in `renames`. A renamed grouping keeps its sets, unless its
    /// chunks are files, whose names can contain its own.
    Result<Done> redefine(World world, const Renames& renames);
    /// Loads a grouping's sets again, because its content has changed. Cells show their old sets in the meantime.
    void reload(int grouping);
    /// Removes every user and empties the pools. Keep updating until `statistics().settled()`: every set is then freed.
    /// Adding users again ends the shutdown.
    void shutDown();

    Result<PlayerId> addPlayer(const Player& player);
    bool removePlayer(PlayerId player);
    /// Sets a player's position. Only look-ahead uses the velocity, and one that is not finite counts as zero.
    bool movePlayer(PlayerId player, const Vec3& position, const Vec3& velocity = {});
    /// Sets a player's position, and resets its cushion and its velocity.
    bool teleportPlayer(PlayerId player, const Vec3& position);
    /// Sets a player's heading, in degrees clockwise from north. Only blueprints with a `view` use it.
    bool turnPlayer(PlayerId player, double heading);
    /// Chooses a player's blueprint for one grouping. Pass an empty name to take the player out of the grouping. While
    /// a trigger replaces the blueprint, the choice waits.
    Result<Done> setBlueprint(PlayerId player, int grouping, std::string_view blueprint);

    Result<KeepAliveId> addKeepAlive(const KeepAlive& keepAlive);
    bool removeKeepAlive(KeepAliveId keepAlive);
    bool moveKeepAlive(KeepAliveId keepAlive, const Vec3& position);
    /// Finds a keep-alive that the world's definition declares. Returns an empty handle if there is none.
    KeepAliveId findKeepAlive(std::string_view name) const;

    /// The game's last call says whether it has a region loaded, preloaded or unloaded. Triggers add to that.
    bool loadRegion(std::string_view name);
    /// Keeps a region's sets in memory without showing them.
    bool preloadRegion(std::string_view name);
    bool unloadRegion(std::string_view name);
    /// Adds the regions of another world that has the same grids, and loads those with `load_at_start`. A region that
    /// exists already is skipped if it is identical, and is an error if it is not.
    Result<Done> addRegions(const World& other);

    /// Groupings that go off keep what they show until those that come on have loaded. Then all swap in one update.
    Result<Done> setSwitch(std::string_view name, std::string_view value);
    /// Replaces `world().budget`, until the next `redefine`.
    Result<Done> setBudget(const Budget& budget);
    /// Multiplies the world's ranges and rings, as a profile's `range_scale` does. Pass 1 to get them back.
    Result<Done> setRangeScale(double scale);

    /// What users ask for, as bytes for a saved game: players, keep-alives, script users, regions, switches, the range
    /// scale and the origin. The budget belongs to the platform, and is left out.
    std::vector<std::uint8_t> save() const;
    /// Replaces all of that with what `save` returned, in this or an earlier version. Things are found again by name.
    /// The handles of earlier players and keep-alives go stale.
    Result<Restored> restore(std::span<const std::uint8_t> saved);

    bool addUsers(const ScriptUsers& users);
    /// Removes users that `addUsers` added: first those of the same priority, then from the lowest priority up.
    bool removeUsers(const ScriptUsers& users);

    /// Reports that the load of a set or an asset succeeded. `bytes` is its real size, which replaces the declared one.
    /// Every load must be ended by exactly one call of `finishLoad`, `failLoad` or `abandonLoad`.
    bool finishLoad(SetId ticket, std::optional<Bytes> bytes = {});
    /// Reports that a load failed. It is tried three times in all; `reason` goes into the warning after the last.
    bool failLoad(SetId ticket, std::string_view reason = {});
    /// Reports that the host stopped a cancelled load early. It is not a failure. An adopted load starts again.
    bool abandonLoad(SetId ticket);
    /// Loads again every cell that has failed all three attempts.
    void retryFailed();
    /// Loads one cell again. Returns false unless it has failed all three attempts.
    bool retry(int grouping, const EndlessCell& cell);

    /// Stores the host's own handle for a set's chunk; `number` counts from 1. It stays until the update after the
    /// set's `free`. A load that finishes with only some of its chunks attached counts as failed.
    bool attachChunk(SetId set, int number, ChunkHandle chunk);
    /// Returns what `attachChunk` stored.
    std::optional<ChunkHandle> chunk(SetId set, int number) const;
    /// Removes and returns what `attachChunk` stored.
    std::optional<ChunkHandle> detachChunk(SetId set, int number);

    /// Makes sure that the set is freed when it is released, and not pooled. Use it for a set that the game changed.
    bool barFromPooling(SetId set);
    /// Makes the set's `free` wait for `confirmFree`, which gives the host time to save it.
    bool requireFreeConfirmation(SetId set);
    /// Completes a `free` event that has `needsConfirmation`.
    bool confirmFree(SetId set);
    /// True from the set's `free` event until `confirmFree`.
    bool awaitsFreeConfirmation(SetId set) const;

    /// Replaces a LOD group's pool, and frees the sets in the old one. Pass null to go back to the world's own pool.
    bool setChunkManager(int grouping, int lod, std::shared_ptr<ChunkManager> manager);
    /// Pass `nullopt` to switch the floating origin off. The origin then stays where it is.
    bool setFloatingOrigin(const std::optional<FloatingOrigin>& settings);

    /// The reference is valid until the next `redefine` or `reload`, and references into its regions until the next
    /// `addRegions`.
    const World& world() const;
    std::optional<int> findGrouping(std::string_view name) const;
    /// The grouping must exist. The reference is valid until the next `redefine` or `reload`.
    const Grid& grid(int grouping) const;
    /// A set's declared sizes, with overrides applied. The grouping and the LOD must exist.
    SetSpec spec(int grouping, int lod, const GridCell& cell) const;
    Statistics statistics() const;
    /// The floating origin: the sum of all shifts so far.
    Vec3 origin() const;

    /// The cell, or the block that shows it, or else the block that is wanted for it. `nullopt` if there is none.
    std::optional<WorldCell> cell(int grouping, const EndlessCell& cell) const;
    /// The block of one span that contains the cell. `nullopt` if it is neither shown nor wanted.
    std::optional<WorldCell> block(int grouping, const EndlessCell& cell, int span) const;
    /// All world cells, sorted by grouping, row, column, layer and span.
    std::vector<WorldCell> cells() const;
    /// The LODs shown around a cell, or around the block that shows it. It works for a cell that shows nothing too, to
    /// fix seams after a `detach`.
    Neighbors neighbors(int grouping, const EndlessCell& cell) const;
    /// The shown cells and blocks that touch one side of a block, sorted by their lowest cells. The block itself need
    /// not be shown. The list is empty if no LOD of the grouping has that span.
    std::vector<LodBlock> shownAlong(int grouping, const EndlessCell& cell, int span, Side side) const;
    /// Who asks for the cell or for a block that contains it, sorted with the best LOD first.
    std::vector<User> users(int grouping, const EndlessCell& cell) const;
    /// All pooled sets, sorted by grouping, LOD, row, column and layer.
    std::vector<PooledSet> pooledSets() const;
    /// The distance in cells from a grid cell to the nearest tracked player, in the metric of that LOD's pool.
    /// `nullopt` if no player is tracked.
    std::optional<std::int64_t> poolDistance(int grouping, int lod, const GridCell& cell) const;
    /// When that LOD's pool will next unload its marked sets, or `nullopt` if it has none.
    std::optional<Time> nextSweep(int grouping, int lod) const;
    /// Visits every set, so avoid calling it in every frame of a game.
    MemoryUse memoryUse() const;
    /// Sorted by grouping, LOD, row, column and layer.
    std::vector<PreloadedSet> preloadedSets() const;
    /// What a hard budget has degraded, sorted like `cells`.
    std::vector<DegradedCell> degradedCells() const;
    /// What was needed more than a degraded cell or block, with the most bytes first. Empty if the cell is in none.
    std::vector<BudgetShare> gaveWayTo(int grouping, const EndlessCell& cell) const;
    double rangeScale() const;
    /// The value that was last set. Empty if there is no such switch.
    std::string_view switchValue(std::string_view name) const;
    /// True if the grouping's `when` held at the last update. While `Statistics::switching`, it may not show yet.
    bool groupingOn(int grouping) const;
    /// The triggers that a player is inside, as sorted indices into `World::triggers`.
    std::vector<int> triggersOf(PlayerId player) const;
    bool hasRegion(std::string_view name) const;
    /// What the game and the triggers together make of a region.
    RegionState regionState(std::string_view name) const;
    /// How many of a loaded region's sets are shown, or of a preloaded one's are in memory. None of 1 are done while
    /// the region is unloaded, or a change to it awaits an update.
    LoadProgress regionProgress(std::string_view name) const;
    /// True if the region's cells have their users. They may still be loading.
    bool regionLoaded(std::string_view name) const;
    /// True if the region is loaded, and each of its cells shows the LOD that it asks for or a better one, or has
    /// failed for good, or shows all that a hard budget grants. False while a change to the region awaits an update.
    bool regionReady(std::string_view name) const;
    bool hasPlayer(PlayerId player) const;
    /// What the player asks for, in each grouping that it streams.
    std::vector<PlayerPattern> patterns(PlayerId player) const;
    /// The state of the cells that the player stands in.
    Ground ground(PlayerId player) const;
    /// True if each cell that the player uses shows the LOD that it asks for or a better one, or has failed for good.
    /// False while a teleport, or any other change to what the player uses, awaits an update.
    bool surroundingsReady(PlayerId player) const;
    /// How many of the sets that the player asks for are shown. None of 1 are done while a change to what it uses
    /// awaits an update, or if the handle is stale.
    LoadProgress playerProgress(PlayerId player) const;

    /// Assets have indices from 0 up to this. A set's `load` event comes only after all its assets have loaded.
    int assetCount() const;
    /// The asset must exist. The reference is valid until the next `redefine` or `reload`. Ask `assetNeeds` for what it
    /// needs, since its `needs` leaves out the pairs of a table.
    const Asset& asset(int asset) const;
    std::optional<int> findAsset(std::string_view name) const;
    /// The assets that one needs directly. It must exist. The span is valid as long as `asset`'s reference.
    std::span<const int> assetNeeds(int asset) const;
    /// All of a set's assets, shared or not. Each comes after those that it needs, unless they form a cycle.
    std::vector<int> assetsOf(int grouping, int lod, const GridCell& cell) const;
    /// A resident asset's ticket, or an empty handle.
    SetId assetTicket(int asset) const;
    /// Sorted by their index.
    std::vector<ResidentAsset> residentAssets() const;

private:
    friend class detail::EngineState;
    explicit Engine(std::unique_ptr<detail::EngineState> state);

    std::unique_ptr<detail::EngineState> state_;
};

/// What a blueprint asks for around a player that has just been teleported to a position. The blueprint must be valid
/// for the grid. Every LOD is taken to have span 1.
std::vector<LodBlock> patternAt(const Blueprint& blueprint, const Grid& grid, const Vec3& position);

} // namespace farfield
