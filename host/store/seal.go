package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
)

// A sealed line is a JSON object with a version before its members and a
// checksum after them. The checksum covers the one before, so lines chain.
const (
	sealHead = `{"version":`
	sumHead  = `,"sum":"`
	sumTail  = "\"}\n"
	sumSize  = 16
	sealSize = len(sumHead) + sumSize + len(sumTail)
)

var (
	errBrokenSeal = errors.New("the checksum does not match")
	errNewer      = errors.New("it was written by a newer goalhost; upgrade goalhost")
)

func checksum(previous string, body []byte) string {
	h := sha256.New()
	h.Write([]byte(previous))
	h.Write(body)
	return hex.EncodeToString(h.Sum(nil))[:sumSize]
}

func seal(previous string, v any) (line []byte, sum string, err error) {
	object, err := json.Marshal(v)
	if err != nil {
		return nil, "", err
	}
	line = fmt.Appendf(nil, "%s%d,%s", sealHead, version, object[1:len(object)-1])
	sum = checksum(previous, line)
	return append(line, sumHead+sum+sumTail...), sum, nil
}

func unseal(previous string, line []byte, v any) (sum string, err error) {
	if len(line) < sealSize {
		return "", errBrokenSeal
	}
	body, end := line[:len(line)-sealSize], line[len(line)-sealSize:]
	digits, _, _ := bytes.Cut(bytes.TrimPrefix(body, []byte(sealHead)), []byte(","))
	if n, _ := strconv.Atoi(string(digits)); n > version {
		return "", errNewer
	}
	sum = checksum(previous, body)
	if string(end) != sumHead+sum+sumTail || json.Unmarshal(line, v) != nil {
		return "", errBrokenSeal
	}
	return sum, nil
}
