// The order in which the sweep planner takes the units, and how those that must keep together go about it.
#pragma once

#include <cstdint>
#include <vector>

#include "planner/sweeps/request.hpp"

namespace pincer::sweeps {

/// Planned units that lasting rules keep near each other or in sight. Any other unit is a team by itself.
struct Team {
  /// How its leader leaves room for the others, in the order in which they are tried.
  enum class Formation : std::uint8_t {
    Block,  ///< They keep the offsets that they start with.
    File,   ///< They walk in its footsteps.
    Loose,  ///< It leaves none.
    Joint,  ///< All are searched together.
  };

  std::vector<int> members;  ///< The leader first.
  Formation formation = Formation::Block;
};

/// Those who make the earliest moments go first, and those who go after another unit last.
std::vector<Team> teamsOf(const proofs::Facts& facts);

/// Makes the unit the leader, and lines up the others by their distance from it.
void lineUp(const Scenario& scenario, Team& team, int leader);

std::vector<Escort> escortsOf(const Scenario& scenario, const Team& team);

/// Where the member with this place in the line should be, given the leader's path.
Path guideFor(const Scenario& scenario, const Team& team, int place, const Path& leader);

}  // namespace pincer::sweeps
