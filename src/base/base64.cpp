#include "base/base64.hpp"

#include <sodium/utils.h>

#include <stdexcept>

namespace pincer {
namespace {

int variantOf(Base64 alphabet) {
  return alphabet == Base64::Url ? sodium_base64_VARIANT_URLSAFE_NO_PADDING
                                 : sodium_base64_VARIANT_ORIGINAL_NO_PADDING;
}

}  // namespace

std::string toBase64(std::string_view bytes, Base64 alphabet) {
  std::string digits(sodium_base64_encoded_len(bytes.size(), variantOf(alphabet)), '\0');
  sodium_bin2base64(digits.data(), digits.size(), reinterpret_cast<const unsigned char*>(bytes.data()),
                    bytes.size(), variantOf(alphabet));
  digits.pop_back();  // The terminating zero.
  return digits;
}

std::string fromBase64(std::string digits, Base64 alphabet) {
  const std::size_t length = digits.size() * 3 / 4;
  // The library refuses spare bits, so the last group is filled with the digit zero.
  digits.resize((digits.size() + 3) / 4 * 4, 'A');
  std::string bytes(digits.size() / 4 * 3, '\0');
  if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), digits.data(),
                        digits.size(), nullptr, nullptr, nullptr, variantOf(alphabet)) != 0) {
    throw std::invalid_argument("not a Base64 digit");
  }
  bytes.resize(length);
  return bytes;
}

}  // namespace pincer
