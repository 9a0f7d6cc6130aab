package checkout

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
)

// formatVersion is the version of the baseline and of the cache.
const formatVersion = 1

// header is the first line of a stored file: its version and the checksum of the rest.
const header = "goalhost checkout %d %08x\n"

var (
	errNewerFormat = errors.New("a newer goalhost wrote it")
	errDamaged     = errors.New("it is damaged")
)

// save writes value in place and without a sync: a torn file fails its checksum.
// It uses gob, which unlike JSON keeps file names that are not UTF-8.
func save(path string, value any) error {
	var body bytes.Buffer
	if err := gob.NewEncoder(&body).Encode(value); err != nil {
		return err
	}
	data := append(fmt.Appendf(nil, header, formatVersion, crc32.ChecksumIEEE(body.Bytes())), body.Bytes()...)
	// Truncating first would make ext4 flush the file when it is closed.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Truncate(int64(len(data))), file.Close())
}

func load(path string, value any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var format int
	var sum uint32
	body := bytes.NewBuffer(data)
	_, err = fmt.Fscanf(body, header, &format, &sum)
	if format > formatVersion {
		return errNewerFormat
	}
	if err != nil || sum != crc32.ChecksumIEEE(body.Bytes()) {
		return errDamaged
	}
	return gob.NewDecoder(body).Decode(value)
}
