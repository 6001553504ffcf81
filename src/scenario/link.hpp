// A link is "#s=" and the unpadded base64url of the zlib stream of a scenario's UTF-8 text.
// "&p=" may add a plan, packed in the same way; see plan_steps.hpp.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace pincer {

/// Says what is wrong with a link, and what to do about it.
struct LinkError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The fragment, from "#s=" on.
std::string encodeLink(std::string_view text, std::string_view planSteps = {});

/// Takes a whole address or its fragment, also after a mail or chat program has wrapped or escaped it.
/// Throws LinkError.
std::string decodeLink(std::string_view link);

/// What the link has packed under a further key, such as 'p'. Throws LinkError.
std::optional<std::string> decodeLinkPart(std::string_view link, char key);

/// Tells a link, even a cut one, from a file name.
bool looksLikeLink(std::string_view text);

}  // namespace pincer
